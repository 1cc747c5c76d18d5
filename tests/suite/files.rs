//! `fs`, on real files.

use std::io::{self, ErrorKind};

use jsloop::prelude::*;
use jsloop::{fs, process};
use tempfile::tempdir;

use crate::support::assert_mentions;

#[jsloop::test]
async fn what_is_written_is_read_back_unchanged() -> Result<(), Error> {
    let folder = tempdir()?;
    let path = folder.path().join("파일 with spaces");
    let large: Vec<u8> = (0..=255).cycle().take(3 << 20).collect();
    fs::write(&path, &large).await?;
    assert!(fs::read(&path).await? == large);
    for text in ["\u{feff}línea\r\n", ""] {
        fs::write(&path, text).await?;
        assert_eq!(fs::read_to_string(&path).await?, text);
    }
    Ok(())
}

#[jsloop::test]
async fn an_error_names_the_path_and_the_cause() -> Result<(), Error> {
    let folder = tempdir()?;
    let (missing, binary) = (folder.path().join("no/such"), folder.path().join("binary"));
    std::fs::write(&binary, [0xff, 0xfe])?;
    for (error, path, kind) in [
        (fs::read(&missing).await.unwrap_err(), &missing, ErrorKind::NotFound),
        (fs::write(&missing, "text").await.unwrap_err(), &missing, ErrorKind::NotFound),
        (fs::read_to_string(&binary).await.unwrap_err(), &binary, ErrorKind::InvalidData),
    ] {
        let cause = error.downcast_ref::<io::Error>().unwrap();
        assert_eq!(cause.kind(), kind);
        assert_mentions(&error, &[path.to_str().unwrap(), &cause.to_string()]);
    }
    Ok(())
}

#[test]
fn a_failed_read_that_nobody_catches_ends_the_run() {
    let folder = tempdir().unwrap();
    let error = jsloop::run(|| fs::read(folder.path().join("absent"))).unwrap_err();
    assert_mentions(error, &["absent"]);
}

#[jsloop::test]
async fn many_reads_at_once_each_get_their_own_file() -> Result<(), Error> {
    let folder = tempdir()?;
    let names: Vec<_> = (0..200).map(|n| n.to_string()).collect();
    Promise::all(names.iter().map(|name| fs::write(folder.path().join(name), name))).await?;
    let reads = names.iter().map(|name| fs::read_to_string(folder.path().join(name)));
    assert_eq!(Promise::all(reads).await?, names);
    Ok(())
}

#[test]
fn writes_that_nobody_awaits_are_finished_however_the_loop_ends() {
    let endings: [fn() -> Result<(), Error>; 3] =
        [|| Ok(()), || Err(Error::new("fatal")), || process::exit(0)];
    for ending in endings {
        let folder = tempdir().unwrap();
        let paths: Vec<_> = (0..50).map(|n| folder.path().join(n.to_string())).collect();
        _ = jsloop::run(|| {
            paths.iter().for_each(|path| _ = fs::write(path, "saved"));
            ending()
        });
        assert!(paths.iter().all(|path| std::fs::read_to_string(path).unwrap() == "saved"));
    }
}
