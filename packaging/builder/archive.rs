//! Reads and writes `ar` archives. One system's `ar` cannot index another's objects, so the index
//! of rustc's archive is carried over.

use std::str;

use crate::Result;

const MAGIC: &[u8] = b"!<arch>\n";
const HEADER_BYTES: usize = 60;

/// gridpath's object, and the symbols that it defines.
pub struct Member {
    pub object: Vec<u8>,
    pub symbols: Vec<String>,
    /// Apple's tools want BSD's dialect of the format. All others read GNU's.
    is_bsd: bool,
}

struct Entry<'a> {
    offset: usize,
    name: &'a [u8],
    contents: &'a [u8],
}

impl Member {
    pub fn take_from(archive: &[u8]) -> Result<Self> {
        let entries = entries(archive).ok_or("rustc's library is not an ar archive")?;
        let own: Vec<_> = entries.iter().filter(|e| e.name.starts_with(b"gridpath")).collect();
        let [own] = own[..] else {
            return Err("rustc's library should hold one gridpath object; is LTO off?".into());
        };
        let is_bsd = entries[0].name.starts_with(b"__.SYMDEF");
        let read_index = if is_bsd { read_bsd_index } else { read_gnu_index };
        let index = read_index(entries[0].contents).ok_or("rustc's library has no index")?;
        let symbols = index.into_iter().filter(|&(offset, _)| offset == own.offset);
        let symbols = symbols.map(|(_, name)| String::from_utf8_lossy(name).into()).collect();
        Ok(Self { object: own.contents.to_vec(), symbols, is_bsd })
    }

    pub fn to_archive(&self) -> Vec<u8> {
        // An index holds the place of the object that follows it, but its own size is fixed.
        let place = MAGIC.len() + self.index(0).len();
        [MAGIC, &self.index(place as u32), &self.entry("gridpath.o", &self.object)].concat()
    }

    fn index(&self, place: u32) -> Vec<u8> {
        let mut names: Vec<u8> = self.symbols.iter().flat_map(|s| s.bytes().chain([0])).collect();
        names.resize(names.len().next_multiple_of(8), 0);
        let count = self.symbols.len() as u32;
        if !self.is_bsd {
            let places = place.to_be_bytes().repeat(self.symbols.len());
            return self.entry("", &[&count.to_be_bytes()[..], &places, &names].concat());
        }
        let (mut words, mut name_at) = (vec![8 * count], 0);
        for symbol in &self.symbols {
            words.extend([name_at, place]);
            name_at += symbol.len() as u32 + 1;
        }
        words.push(names.len() as u32);
        let table = words.into_iter().flat_map(u32::to_le_bytes);
        self.entry("__.SYMDEF", &table.chain(names).collect::<Vec<u8>>())
    }

    fn entry(&self, name: &str, contents: &[u8]) -> Vec<u8> {
        let (field, mut body) = (format!("{name}/"), contents.to_vec());
        let field = if self.is_bsd {
            // Twelve bytes of name after the header leave the contents aligned to eight.
            body.splice(..0, format!("{name:\0<12}").bytes());
            body.resize(12 + contents.len().next_multiple_of(8), b'\n');
            "#1/12"
        } else {
            &field
        };
        let header = format!("{field:16}{0:<12}{0:<6}{0:<6}{1:<8}{2:<10}`\n", 0, 644, body.len());
        body.resize(body.len().next_multiple_of(2), b'\n');
        [header.into_bytes(), body].concat()
    }
}

fn entries(archive: &[u8]) -> Option<Vec<Entry<'_>>> {
    let mut rest = archive.strip_prefix(MAGIC)?;
    let mut long_names: &[u8] = &[];
    let mut entries = Vec::new();
    while let Some((header, after)) = rest.split_at_checked(HEADER_BYTES) {
        let (offset, size) = (archive.len() - rest.len(), decimal(&header[48..58])?);
        let body = after.get(..size)?;
        rest = after.get(size.next_multiple_of(2)..)?;
        let (name, contents) = match &header[..16] {
            [b'/', b'/', ..] => {
                long_names = body;
                continue;
            }
            // GNU and Windows keep long names in a table; Apple puts each before its contents.
            [b'/', b'0'..=b'9', ..] => (long_names.get(decimal(&header[1..16])?..)?, body),
            [b'#', b'1', b'/', length @ ..] => body.split_at_checked(decimal(length)?)?,
            name => (name, body),
        };
        entries.push(Entry { offset, name, contents });
    }
    Some(entries)
}

/// Each symbol's name, after the offset of the entry that defines it.
type Index<'a> = Vec<(usize, &'a [u8])>;

fn read_gnu_index(index: &[u8]) -> Option<Index<'_>> {
    let (count, rest) = index.split_first_chunk()?;
    let (offsets, names) = rest.split_at_checked(4 * u32::from_be_bytes(*count) as usize)?;
    let offsets = offsets.as_chunks().0.iter().map(|&word| u32::from_be_bytes(word) as usize);
    Some(offsets.zip(names.split(|&byte| byte == 0)).collect())
}

fn read_bsd_index(index: &[u8]) -> Option<Index<'_>> {
    let number = |word: [u8; 4]| u32::from_le_bytes(word) as usize;
    let (table_bytes, rest) = index.split_first_chunk()?;
    let (table, rest) = rest.split_at_checked(number(*table_bytes))?;
    let name = |at: usize| rest.get(4 + at..)?.split(|&byte| byte == 0).next();
    let pairs = table.as_chunks().0.as_chunks().0.iter();
    pairs.map(|&[name_at, offset]| Some((number(offset), name(number(name_at))?))).collect()
}

fn decimal(field: &[u8]) -> Option<usize> {
    str::from_utf8(field).ok()?.trim_end().parse().ok()
}
