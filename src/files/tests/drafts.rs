//! Files that take their place only when they are whole.

use std::io::Write;
use std::time::{Duration, SystemTime};

use crate::files::atomic;

#[test]
fn a_failed_write_leaves_the_old_file_and_no_litter() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.sand");
    std::fs::write(&path, "old").unwrap();
    let full_disk = |out: &mut atomic::Draft| {
        out.write_all(&[0; 100_000]).and(Err(std::io::ErrorKind::StorageFull.into()))
    };
    assert!(atomic::write(&path, full_disk).is_err());
    assert_eq!(
        (std::fs::read(&path).unwrap(), folder.path().read_dir().unwrap().count()),
        (b"old".into(), 1)
    );
}

#[test]
fn only_our_own_stale_drafts_are_removed() {
    let folder = tempfile::tempdir().unwrap();
    let day_ago = SystemTime::now() - Duration::from_secs(86_400);
    let make = |name: &str, contents: &str, written| {
        let mut file = std::fs::File::create(folder.path().join(name)).unwrap();
        file.write_all(contents.as_bytes()).and_then(|()| file.set_modified(written)).unwrap();
        file
    };
    make(".sandsweep-killed.draft", "..s", SystemTime::now());
    make(".sandsweep-oldGIF", "GIF89a", day_ago);
    make(".sandsweep-newGIF", "GIF89a", SystemTime::now());
    make(".sandsweep-config", "mine", day_ago);
    make(".sandsweep-notes.draft", "", day_ago);
    let in_use = make(".sandsweep-living.draft", "", day_ago);
    in_use.lock().unwrap();

    let draft = atomic::Draft::new(&folder.path().join("a.txt")).unwrap();
    let names = || {
        let names = folder.path().read_dir().unwrap().map(|it| it.unwrap().file_name());
        names.map(|name| name.into_string().unwrap()).collect::<std::collections::BTreeSet<_>>()
    };
    let with_draft = names();
    let is_locked =
        |name: &&String| std::fs::File::open(folder.path().join(name)).unwrap().try_lock().is_err();
    assert_eq!(with_draft.iter().filter(is_locked).count(), 2);
    draft.finish().unwrap();
    let kept = [
        ".sandsweep-config",
        ".sandsweep-living.draft",
        ".sandsweep-newGIF",
        ".sandsweep-notes.draft",
        "a.txt",
    ];
    assert_eq!(Vec::from_iter(names()), kept);
}
