use super::*;
#[derive(Default)]
pub struct Library {}
impl Library {
    pub fn ids(&self, kind: Kind) -> Vec<String> {
        kind.ids().into_iter().map(str::to_owned).collect()
    }
    pub fn lore(&self, id: &str) -> Result<Lore, FileError> {
        load_lore(id)
    }
    pub fn scenario(&self, id: &str) -> Result<Scenario, FileError> {
        load_scenario(id)
    }
    pub fn miscasts(&self) -> Result<MiscastTable, FileError> {
        Ok(load_scenario("first-battle")?.miscasts)
    }
}
pub fn all(checks: impl IntoIterator<Item = Sound>) -> Sound {
    checks.into_iter().collect()
}
