//! The user's own species: their files, and those that live in the data folder.
//!
//! Either way the file is watched, and the built-in editor writes to it. A broken edit shows its
//! error, and the species plays on as it was.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::ArenaMode;
use crate::app::IN_BROWSER;
use crate::app::code_editor::CodeEditor;
use crate::app::editor::Storage;
use crate::app::source_text::{self, Verdict};
use crate::app::system::{self, Watch};
use crate::critters::{Entrant, MAX_SPECIES_BYTES};
use crate::files::Format;
use crate::{Error, Result, files, names};

pub struct OwnSpecies {
    pub name: String,
    pub file: PathBuf,
    /// The last text that compiled.
    pub entrant: Option<Entrant>,
    pub plays: bool,
    pub code: CodeEditor,
    pub verdict: Verdict,
    writes_under_way: usize,
    last_write_failed: bool,
    /// What was last read or written, so that our own write is not taken for a change.
    on_disk: String,
    /// From when the file exists.
    watch: Option<Watch>,
}

/// What has come of work in the background, for the species with that file.
pub enum News {
    Added(PathBuf, Result<String>),
    Changed(PathBuf, Result<String>),
    Written(PathBuf, Result<()>),
    Refused(PathBuf, Error),
    Deleted(Result<()>),
}

impl OwnSpecies {
    pub fn is_in_data_folder(&self) -> bool {
        self.file == stored_path(&self.name)
    }

    #[cfg(target_family = "wasm")]
    pub fn is_unstored(&self) -> bool {
        self.writes_under_way > 0 || self.last_write_failed
    }

    fn compile(&mut self) -> Result<Entrant> {
        let compiled = Entrant::of_source(&self.code.text, &self.file);
        self.verdict = compiled.as_ref().map_or_else(Verdict::of, |_| Verdict::Good);
        compiled.inspect(|entrant| self.entrant = Some(entrant.clone()))
    }
}

fn stored_path(name: &str) -> PathBuf {
    Storage::usual().species().join(format!("{name}.wgsl"))
}

impl ArenaMode {
    /// Those that were named at the start, which play, and those of the data folder, which do not
    /// yet.
    pub(super) async fn gather_species(&mut self) {
        let named: Vec<_> = self.setup.roster.iter().filter_map(|it| it.file.clone()).collect();
        let mut stored = system::list(&Storage::usual().species()).await.unwrap_or_default();
        stored.retain(|(path, _)| files::has_extension(path, "wgsl"));
        stored.sort();
        let stored = stored.into_iter().map(|(path, _)| (path, false));
        for (path, is_named) in named.into_iter().map(|path| (path, true)).chain(stored) {
            if self.check_name(&Entrant::name_of(&path)).is_ok() {
                match source_text::read(&path, MAX_SPECIES_BYTES).await {
                    Ok(text) => self.add_species(&path, text, true).plays = is_named,
                    Err(error) => self.services.notices.problem(error),
                }
            }
        }
        self.editor.chosen = (!self.own.is_empty()).then_some(0);
    }

    pub(super) fn check_name(&self, name: &str) -> Result<()> {
        let built_in = self.built_in.iter().map(|it| &it.0.name);
        let mut taken = built_in.chain(self.own.iter().map(|it| &it.name));
        match taken.any(|it| names::folded(it) == names::folded(name)) {
            true => Err(Error::Invalid(format!("there is already a species named `{name}`"))),
            false => Ok(()),
        }
    }

    fn add_species(&mut self, file: &Path, text: String, exists: bool) -> &mut OwnSpecies {
        let species = self.own.push_mut(OwnSpecies {
            name: Entrant::name_of(file),
            file: file.into(),
            entrant: None,
            plays: true,
            code: CodeEditor::new(text.clone()),
            verdict: Verdict::Good,
            writes_under_way: 0,
            last_write_failed: false,
            on_disk: text,
            watch: exists.then(|| Watch::new(file, &self.services.notices)),
        });
        _ = species.compile();
        species
    }

    /// It joins in a new game, or shows its mistake. Without a `file` it goes to the data folder.
    pub(super) fn welcome(&mut self, name: &str, text: String, file: Option<&Path>) {
        let index = self.own.len();
        let path = file.map_or_else(|| stored_path(name), PathBuf::from);
        let is_broken = self.add_species(&path, text, file.is_some()).entrant.is_none();
        if file.is_none() {
            self.write_species(index);
        }
        self.editor.chosen = Some(index);
        self.editor.is_open |= is_broken;
        if !is_broken {
            self.restart();
        }
    }

    fn in_background(&self, work: impl AsyncFnOnce() -> News + Send + 'static) {
        let (news, notices) = (self.news.0.clone(), self.services.notices.clone());
        system::spawn(async move || {
            _ = news.send(work().await);
            notices.wake();
        });
    }

    fn read_species(&self, path: PathBuf, news: fn(PathBuf, Result<String>) -> News) {
        self.in_background(async move || {
            let text = source_text::read(&path, MAX_SPECIES_BYTES).await;
            news(path, text)
        });
    }

    pub(super) fn open_species(&self, path: PathBuf) {
        let is_world = Format::of(&path).is_some_and(|format| format != Format::Text);
        if is_world || files::has_extension(&path, "toml") {
            let refusal = format!("{} is no species: open it under Sand", path.display());
            return self.services.notices.problem(refusal);
        }
        self.read_species(path, News::Added);
    }

    /// The worker keeps changes to files in order, and is waited for at the end. A browser's
    /// storage keeps them in order itself, and a page may end before the worker is free.
    fn in_order(&self, work: impl AsyncFnOnce() -> News + Send + 'static) {
        if IN_BROWSER {
            return self.in_background(work);
        }
        let news = self.news.0.clone();
        self.worker.run(async move |_| {
            _ = news.send(work().await);
            Ok(())
        });
    }

    fn write_species(&mut self, index: usize) {
        let species = &mut self.own[index];
        species.on_disk = species.code.text.clone();
        species.writes_under_way += 1;
        let (path, text) = (species.file.clone(), species.on_disk.clone());
        self.in_order(async move || {
            let written = system::keep(&path, |out| out.write_all(text.as_bytes())).await;
            News::Written(path, written)
        });
    }

    pub(super) fn delete_species(&mut self, index: usize) {
        let file = self.own.remove(index).file;
        self.in_order(async move || News::Deleted(system::remove(&file).await));
    }

    /// Writes what has been typed, without waiting for a pause.
    pub(super) fn store_species(&mut self) {
        for index in 0..self.own.len() {
            if self.own[index].code.take_change() {
                self.take_edit(index);
            }
        }
    }

    fn take_edit(&mut self, index: usize) {
        self.write_species(index);
        _ = self.reload(index);
    }

    /// One that is not in the game joins in a new one.
    fn reload(&mut self, index: usize) -> Result<()> {
        let species = &mut self.own[index];
        let (entrant, path, news) = (species.compile()?, species.file.clone(), self.news.0.clone());
        species.plays = true;
        if !self.standing.scores.iter().any(|score| score.name == entrant.name) {
            self.restart();
            return Ok(());
        }
        self.worker.run_slow("Compiling…", async move |game| {
            if let Err(error) = game.replace(entrant).await {
                _ = news.send(News::Refused(path, error));
            }
            Ok(())
        });
        Ok(())
    }

    fn take_news(&mut self, news: News) -> Option<()> {
        let notices = self.services.notices.clone();
        let index_of = |path: &Path| self.own.iter().position(|it| it.file == path);
        match news {
            News::Added(path, text) => {
                let name = Entrant::name_of(&path);
                let advise = |error| {
                    Error::Invalid(format!(
                        "{error}: rename the file, or delete that one in the editor"
                    ))
                };
                match self.check_name(&name).map_err(advise).and(text) {
                    // A page cannot read the file again later, so it keeps a copy.
                    Ok(text) => self.welcome(&name, text, (!IN_BROWSER).then_some(&path)),
                    Err(error) => notices.problem(error),
                }
            }
            News::Changed(path, text) => {
                let index = index_of(&path)?;
                let species = &self.own[index];
                // What an earlier write has left must not replace what has been typed since.
                if species.writes_under_way > 0
                    || text.as_ref().is_ok_and(|text| *text == species.on_disk)
                {
                    return None;
                }
                let reloaded = text.and_then(|text| {
                    (self.own[index].code.text, self.own[index].on_disk) = (text.clone(), text);
                    self.reload(index)
                });
                let reloaded = reloaded.map(|()| format!("Reloaded {}", path.display()));
                notices.outcome(&self.own[index].name, reloaded);
            }
            News::Written(path, written) => {
                let index = index_of(&path)?;
                let species = &mut self.own[index];
                species.writes_under_way = species.writes_under_way.saturating_sub(1);
                species.last_write_failed = written.is_err();
                match written {
                    Ok(()) => _ = species.watch.get_or_insert_with(|| Watch::new(&path, &notices)),
                    Err(error) => {
                        notices.problem(format!("{} could not be kept: {error}", species.name))
                    }
                }
            }
            News::Deleted(removed) => notices.problem(removed.err()?),
            News::Refused(path, error) => {
                let index = index_of(&path)?;
                self.own[index].verdict = Verdict::of(&error);
                if !self.editor.is_open {
                    notices.outcome(&self.own[index].name, Err(error));
                }
            }
        }
        Some(())
    }

    /// Takes dropped files, changed ones, and what has been typed.
    pub(super) fn follow_species(&mut self, context: &egui::Context) {
        let dropped = context.input(|input| input.raw.dropped_files.clone());
        dropped.iter().for_each(|file| self.open_species(file.path().into()));
        for index in 0..self.own.len() {
            if self.own[index].watch.as_ref().is_some_and(Watch::has_changed) {
                self.read_species(self.own[index].file.clone(), News::Changed);
            }
            if self.own[index].code.take_settled(context) {
                self.take_edit(index);
            }
        }
        while let Ok(news) = self.news.1.try_recv() {
            self.take_news(news);
        }
    }
}
