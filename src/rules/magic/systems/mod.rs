//! The list of systems of magic. `docs/adding-a-system.md` says how to add one.

pub mod book;
pub mod curse;
pub mod miracles;
pub mod pool;
pub mod rating;
pub mod winds;

// Each system's name in files, what plays it, and any steps that its folder queues. They are
// offered in this order.
super::system::list! {
    Winds: winds::Winds, winds::Step;
    Book: book::Book;
    Sixth: pool::Edition::SIXTH, pool::Step;
    Eighth: pool::Edition::EIGHTH;
    EndTimes: pool::Edition::END_TIMES;
    Hybrid: pool::Edition::HYBRID;
    Miracles: miracles::Miracles, miracles::Step;
    Rating: rating::Rating, rating::Step;
    Curse: curse::Curse, curse::Step;
}
