pub fn run(_: Option<&str>, _: &super::Common) -> anyhow::Result<()> {
    Ok(())
}
pub fn arena(_: crate::critters::Setup, _: &super::Common) -> anyhow::Result<()> {
    Ok(())
}
