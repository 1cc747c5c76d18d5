//! The sandbox's disk. It is in memory, so no path can lead anywhere else.
//!
//! It starts with a copy of the program's own file, and three folders to write in: the working
//! folder `/`, `/tmp`, and the program's. What else those hold on the real disk is not ours to tell,
//! so an unknown name there is "not allowed", and not "not there".

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::io::ErrorKind::*;
use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use rquickjs::Ctx;

use crate::disk::{Access, Disk, Entry, OpenFile, Stream};
use crate::engine::state;

/// All the files together may hold this many bytes.
const CAPACITY: usize = 64 << 20;

pub struct Memory {
    items: RefCell<BTreeMap<PathBuf, Item>>,
    used: Rc<Cell<usize>>,
}

#[derive(Clone)]
enum Item {
    File(Rc<Content>),
    /// A folder that the program made.
    Folder,
    /// A folder that was there from the start.
    Given,
    /// Something was here, so it is known that nothing is now.
    Removed,
}

struct Content {
    bytes: RefCell<Vec<u8>>,
    /// The bytes in all files.
    used: Rc<Cell<usize>>,
}

impl Content {
    fn resize(&self, length: usize) -> io::Result<()> {
        let mut bytes = self.bytes.borrow_mut();
        let used = (self.used.get() - bytes.len()).saturating_add(length);
        if used > CAPACITY {
            return Err(StorageFull.into());
        }
        self.used.set(used);
        bytes.resize(length, 0);
        Ok(())
    }

    fn describe(&self) -> Entry {
        Entry { mode: Entry::FILE, size: self.bytes.borrow().len() as u64, ..Entry::default() }
    }
}

impl Drop for Content {
    fn drop(&mut self) {
        self.used.update(|used| used - self.bytes.borrow().len());
    }
}

impl Memory {
    pub fn new(ctx: &Ctx) -> Self {
        let program = &state(ctx).program;
        let used = Rc::new(Cell::new(program.saved.len()));
        let own = Rc::new(Content { bytes: program.saved.clone().into(), used: used.clone() });
        let mut items = BTreeMap::from([(absolute(Path::new("/tmp")), Item::Given)]);
        let real = crate::node::modules::entry_path(ctx);
        for path in [&real, &program.path, Path::new(&program.name)].map(absolute) {
            items.extend(path.ancestors().map(|folder| (folder.to_owned(), Item::Given)));
            items.insert(path, Item::File(own.clone()));
        }
        Self { items: items.into(), used }
    }

    /// What is at an absolute path.
    fn find(&self, path: &Path) -> io::Result<Item> {
        let items = self.items.borrow();
        let nearest = path.ancestors().find_map(|above| Some((above, items.get(above)?)));
        match nearest {
            Some((_, Item::Removed)) => Err(NotFound.into()),
            Some((found, item)) if found == path => Ok(item.clone()),
            Some((_, Item::Folder)) => Err(NotFound.into()),
            Some((_, Item::File(_))) => Err(NotADirectory.into()),
            Some((_, Item::Given)) | None => Err(PermissionDenied.into()),
        }
    }

    /// Puts `item` at an absolute path, whose folder must be there.
    fn put(&self, path: PathBuf, item: Item) -> io::Result<()> {
        if let Item::File(_) = self.find(path.parent().unwrap_or(&path))? {
            return Err(NotADirectory.into());
        }
        self.items.borrow_mut().insert(path, item);
        Ok(())
    }

    /// All that lies under a folder, at any depth.
    fn under(&self, folder: &Path) -> Vec<(PathBuf, Item)> {
        let items = self.items.borrow();
        let after = items.range(folder.to_owned()..).skip(1);
        (after.take_while(|(path, _)| path.starts_with(folder)))
            .filter(|(_, item)| !matches!(item, Item::Removed))
            .map(|(path, item)| (path.clone(), item.clone()))
            .collect()
    }
}

/// The path from the root, with `.` and `..` worked out.
fn absolute(path: &Path) -> PathBuf {
    let mut absolute = PathBuf::from("/");
    for step in path.components() {
        match step {
            Component::Normal(name) => absolute.push(name),
            Component::ParentDir => _ = absolute.pop(),
            _ => {}
        }
    }
    absolute
}

impl Disk for Memory {
    fn open(&self, path: &Path, access: Access) -> io::Result<Box<dyn OpenFile>> {
        let path = absolute(path);
        let content = match self.find(&path) {
            Ok(_) if access.is_exclusive => return Err(AlreadyExists.into()),
            Ok(Item::File(content)) => content,
            Ok(_) => return Err(IsADirectory.into()),
            Err(error) if access.creates.is_none() => return Err(error),
            Err(_) => {
                let content =
                    Rc::new(Content { bytes: Vec::new().into(), used: self.used.clone() });
                self.put(path, Item::File(content.clone()))?;
                content
            }
        };
        if access.truncates {
            content.resize(0)?;
        }
        Ok(Box::new(MemoryFile { content, access, position: 0 }))
    }

    fn describe(&self, path: &Path) -> io::Result<Entry> {
        Ok(match self.find(&absolute(path))? {
            Item::File(content) => content.describe(),
            _ => Entry { mode: Entry::FOLDER, ..Entry::default() },
        })
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        self.describe(path).map(|_| absolute(path))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        let folder = absolute(folder);
        match self.find(&folder)? {
            Item::File(_) => return Err(NotADirectory.into()),
            Item::Given => return Err(PermissionDenied.into()),
            _ => {}
        }
        let inside = self.under(&folder).into_iter().filter(|it| it.0.parent() == Some(&folder));
        Ok(inside.filter_map(|(path, _)| Some(path.file_name()?.display().to_string())).collect())
    }

    fn create_folder(&self, path: &Path, _: u32) -> io::Result<()> {
        match self.describe(path) {
            Ok(_) => Err(AlreadyExists.into()),
            Err(_) => self.put(absolute(path), Item::Folder),
        }
    }

    fn remove_folder(&self, path: &Path) -> io::Result<()> {
        match self.list(path)?.is_empty() {
            true => self.put(absolute(path), Item::Removed),
            false => Err(DirectoryNotEmpty.into()),
        }
    }

    fn remove_file(&self, path: &Path) -> io::Result<()> {
        match self.describe(path)?.is_folder() {
            true => Err(IsADirectory.into()),
            false => self.put(absolute(path), Item::Removed),
        }
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let (from, to) = (absolute(from), absolute(to));
        let item = self.find(&from)?;
        match (&item, self.find(&to)) {
            _ if from == to => return Ok(()),
            (Item::Given, _) => return Err(PermissionDenied.into()),
            _ if to.starts_with(&from) => return Err(InvalidInput.into()),
            (Item::Folder, Ok(_)) => self.remove_folder(&to)?,
            (_, Ok(_)) => self.remove_file(&to)?,
            (_, Err(_)) => {}
        }
        self.put(to.clone(), item)?;
        let inside = self.under(&from);
        let mut items = self.items.borrow_mut();
        for (path, item) in inside {
            items.remove(&path);
            items.insert(to.join(path.strip_prefix(&from).unwrap_or(&path)), item);
        }
        items.insert(from, Item::Removed);
        Ok(())
    }
}

struct MemoryFile {
    content: Rc<Content>,
    access: Access,
    position: u64,
}

impl MemoryFile {
    fn at_position<T>(&mut self, call: impl FnOnce(&mut Cursor<&mut [u8]>) -> T) -> T {
        let mut bytes = self.content.bytes.borrow_mut();
        let mut cursor = Cursor::new(&mut bytes[..]);
        cursor.set_position(self.position);
        let result = call(&mut cursor);
        self.position = cursor.position();
        result
    }
}

impl Read for MemoryFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !self.access.reads {
            return Err(Unsupported.into());
        }
        self.at_position(|cursor| cursor.read(buffer))
    }
}

impl Write for MemoryFile {
    fn write(&mut self, data: &[u8]) -> io::Result<usize> {
        if !self.access.writes {
            return Err(Unsupported.into());
        }
        let length = self.content.describe().size;
        if self.access.appends {
            self.position = length;
        }
        let end = length.max(self.position.saturating_add(data.len() as u64));
        self.content.resize(end.try_into().unwrap_or(usize::MAX))?;
        self.at_position(|cursor| cursor.write(data))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for MemoryFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.at_position(|cursor| cursor.seek(to))
    }
}

impl OpenFile for MemoryFile {
    fn stream(&mut self) -> &mut dyn Stream {
        self
    }

    fn describe(&self) -> io::Result<Entry> {
        Ok(self.content.describe())
    }
}
