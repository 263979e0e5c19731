//! Putting a list that is in one of the builder's six other languages into English.

use std::sync::LazyLock;

use super::{
    Index,
    glossary::Names,
    list::{Choice, List, ListedUnit, Role},
    words,
};
use crate::content::Checked;

/// The words that most units have, in German, French, Spanish, Italian, Polish and Chinese.
const COMMON: [(&str, &str); 32] = [
    ("General", "Generale, Generał, 主将"),
    (
        "Battle Standard Bearer",
        "Armeestandartenträger, Porteur de la Grande Bannière, Portaestandarte de Batalla, \
         Stendardo da Battaglia, Chorąży, 战旗手",
    ),
    (
        "Standard bearer",
        "Standartenträger, Porte-étendard, Portaestandarte, Alfiere, Sztandarowy, 旗手",
    ),
    ("Musician", "Musiker, Musicien, Músico, Muzyk, 乐手"),
    ("Champion", "Campeón, Campione, Czempion, 冠军"),
    ("Full Command", "Volles Kommando, État-major Complet, Comando completo, 完整指挥组"),
    ("On foot", "Zu Fuß, Zu Huf, À Pied, A pie, A Piedi, Pieszo, 步行"),
    ("Wizard", "Zauberer, Sorcier, Hechicero, Mago, Czarodziej, 法师"),
    ("Battle Magic", "Kampfmagie, Magie de Bataille, Magia de Batalla, 战斗魔法"),
    ("Elementalism", "Elementarismus, Élémentalisme, Elementalismo, 元素法系"),
    ("Illusion", "Illusionnisme, Ilusión, 幻术法系"),
    (
        "Hand weapon",
        "Handwaffe, Handwaffen, Arme de base, Arma de mano, Arma Bianca, Armi Bianche, \
         Broń ręczna, 单手武器",
    ),
    (
        "Additional hand weapon",
        "Zusätzliche Handwaffe, Zusätzliche Handwaffen, Arme de base additionnelle, \
         Arma de mano adicional, Arma Addizionale, Armi Addizionali, Dodatkowa broń ręczna, \
         额外单手武器",
    ),
    (
        "Great weapon",
        "Zweihandwaffe, Zweihandwaffen, Arme lourde, Arma a dos manos, Grande Arma, Grandi Armi, \
         Broń ciężka, 重型武器",
    ),
    ("Halberd", "Hellebarde, Hellebarden, Hallebarde, Alabarda, Alabarde, Halabarda, 长戟"),
    ("Flail", "Flegel, Fléau, Fléaux, Flagelo, Flagello, 连枷"),
    ("Morning star", "Morgenstern, Morgensterne, Lucero del Alba, 晨星锤"),
    ("Lance", "Lanze, Lanzen, Lance de joute, Lancia Pesante, 长枪"),
    (
        "Cavalry spear",
        "Kavalleriespeer, Kavalleriespeere, Lance de cavalerie, Lancia Leggera, Lance Leggere, \
         骑兵长矛",
    ),
    ("Thrusting spear", "Stoßspeer, Stoßspeere, Lances d'infanterie, Picche, 刺矛"),
    ("Throwing spear", "Wurfspeer, Wurfspeere, Javelot, Lanza arrojadiza, Oszczep, 投矛"),
    ("Shortbow", "Kurzbogen, Arc court, Arco corto, Archi Corti, 短弓"),
    ("Warbow", "Kriegsbogen, Arc de guerre, Arco de guerra, Arco da Guerra, Archi da Guerra, 战弓"),
    ("Longbow", "Langbogen, Arc long, Arco largo, Arco Lungo, 长弓"),
    ("Crossbow", "Armbrust, Armbrüste, Arbalète, Ballesta, Balestra, Kusza, 十字弩"),
    ("Handgun", "Muskete, Musketen, Arquebuse, Arcabuz, Archibugio, 火枪"),
    ("Pistol", "Pistole, Pistolen, Pistolet, Pistola, 手枪"),
    (
        "Light armour",
        "Leichte Rüstung, Armure légère, Armadura ligera, Armatura Leggera, Lekka zbroja, 轻甲",
    ),
    (
        "Heavy armour",
        "Schwere Rüstung, Armure lourde, Armadura pesada, Armatura Pesante, Ciężka zbroja, 重甲",
    ),
    (
        "Full plate armour",
        "Plattenrüstung, Armure de plate complète, Armadura completa, Armadura de placas, \
         Armatura Completa, 全身甲",
    ),
    ("Shield", "Schild, Schilde, Bouclier, Escudo, Scudo, Scudi, Tarcza, Tarcze, 盾牌"),
    ("Barding", "Rossharnisch, Caparaçon, 马铠"),
];

const NO_GLOSSARY: &str = "The list is not in English, and the builder's translations are not \
    beside the index, so only its commonest words are recognised. Download the builder's data, or \
    export the list as JSON, which has the English names.";

static COMMON_NAMES: LazyLock<Names> = LazyLock::new(|| {
    let pairs = COMMON.iter().flat_map(|&(english, others)| {
        others.split(", ").map(move |it| (words::key(it), english.to_owned()))
    });
    pairs.collect()
});

fn common(name: &str) -> Option<String> {
    let level = name.chars().find(|letter| ('1'..='4').contains(letter));
    let is_a_wizard = words::has_any(name, "zauberer, sorcier, hechicero, mago");
    if let Some(level) = level.filter(|_| is_a_wizard || name.contains("级法师")) {
        return Some(format!("Level {level} Wizard"));
    }
    let known = |name: &str| COMMON_NAMES.get(&words::key(name));
    match words::bracketed(name) {
        (outer, Some(inner)) if known(inner).is_some() => {
            Some(format!("{outer} ({})", known(inner)?))
        }
        (outer, _) => known(outer).cloned(),
    }
}

/// A translated unit keeps its shown name as a nickname.
pub fn translate(list: &mut List, index: &Index) -> Checked {
    let has_a_foreign_word =
        |unit: &ListedUnit| unit.every_choice().any(|it| common(&it.name).is_some());
    list.is_foreign |= list.format.is_text() && list.units.iter().any(has_a_foreign_word);
    if !list.is_foreign {
        return Ok(());
    }
    let glossary = index.glossary()?;
    if glossary.is_empty() {
        list.remarks.push(NO_GLOSSARY.to_owned());
    }
    let anywhere = |name: &str| glossary.names.get(&words::plain(name)).cloned();
    let faction = words::split(&list.faction, ',').into_iter();
    let faction = faction.map(|it| anywhere(it).unwrap_or_else(|| it.to_owned()));
    list.faction = faction.collect::<Vec<_>>().join(", ");
    for unit in &mut list.units {
        let entry = glossary.unit(&unit.name, &list.faction);
        if let Some(entry) = entry.filter(|it| !words::same(&it.english, &unit.name)) {
            let shown = std::mem::replace(&mut unit.name, entry.english.clone());
            unit.nickname.get_or_insert(shown);
        }
        let english = |name: &str| {
            let own = entry.and_then(|it| it.names.get(&words::plain(name))).cloned();
            own.or_else(|| common(name)).or_else(|| anywhere(name))
        };
        unit.choices = translated(std::mem::take(&mut unit.choices), &english);
    }
    Ok(())
}

fn translated(choices: Vec<Choice>, english: &impl Fn(&str) -> Option<String>) -> Vec<Choice> {
    let mut all = Vec::new();
    for mut choice in choices {
        // Some translators put a weapon's rules after it, in the brackets that mark options.
        let inner = choice.parts.iter().map(|it| it.name.as_str());
        let whole = [choice.name.as_str()].into_iter().chain(inner).collect::<Vec<_>>().join(" ");
        if english(&whole).is_some() && common(&whole).is_none() {
            (choice.name, choice.parts) = (whole, Vec::new());
        }
        let parts = translated(std::mem::take(&mut choice.parts), english);
        let name = english(&choice.name).filter(|_| choice.role != Role::Note);
        let names = name.as_deref().map_or(vec![choice.name.as_str()], |it| words::split(it, ','));
        all.extend(names.into_iter().map(|it| Choice { name: it.to_owned(), ..choice.clone() }));
        if let Some(last) = all.last_mut() {
            last.parts.extend(parts);
        }
    }
    all
}
