//! Charges: declaring, reacting and moving into contact.
