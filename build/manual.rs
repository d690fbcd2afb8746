//! The README and the pages that it links to, as the one web page that Help opens.

use std::collections::HashSet;
use std::error::Error;
use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_STANDARD as BASE64;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

const START: &str = include_str!("manual.html");

/// Also has Cargo build the manual again when the file changes.
fn read(file: &Path) -> std::io::Result<Vec<u8>> {
    println!("cargo::rerun-if-changed={}", file.display());
    std::fs::read(file)
}

/// The id of a page's top, or of one of its headings.
fn id_of(page: &Path, heading: &str) -> String {
    let page = page.file_stem().unwrap_or_default().display().to_string().to_lowercase();
    if heading.is_empty() { page } else { format!("{page}--{heading}") }
}

/// What the pages' own links call the heading that `events` begin with.
fn slug(events: &[Event]) -> String {
    let inside = events.iter().take_while(|it| !matches!(it, Event::End(TagEnd::Heading(_))));
    let texts = inside.filter_map(|event| match event {
        Event::Text(text) | Event::Code(text) => Some(text.to_lowercase().replace(' ', "-")),
        _ => None,
    });
    texts.collect::<String>().replace(|it: char| !it.is_alphanumeric() && !"-_".contains(it), "")
}

/// Makes links lead within the one page, and puts the pictures into it. A link to any other file
/// becomes text. Adds the pages that it links to, unless they are listed.
fn append(html: &mut String, page: &Path, pages: &mut Vec<String>) -> Result<(), Box<dyn Error>> {
    let text = String::from_utf8(read(page)?)?;
    let events: Vec<_> = Parser::new_ext(&text, Options::ENABLE_TABLES).collect();
    let (folder, mut kept) = (page.parent().ok_or("a page has no folder")?, Vec::new());
    let (mut ids, mut is_dropping) = (HashSet::new(), false);
    for (index, mut event) in events.iter().cloned().enumerate() {
        match &mut event {
            Event::Start(Tag::Heading { id, .. }) => {
                let own = id_of(page, &slug(&events[index..]));
                *id = ids.insert(own.clone()).then(|| own.into());
            }
            Event::Start(Tag::Link { dest_url, .. }) if !dest_url.contains("://") => {
                let (file, heading) = dest_url.split_once('#').unwrap_or((dest_url, ""));
                is_dropping = !file.is_empty() && !file.ends_with(".md");
                let target = if file.is_empty() { page.into() } else { folder.join(file) };
                let is_listed = |it: &String| id_of(it.as_ref(), "") == id_of(&target, "");
                if !is_dropping && !pages.iter().any(is_listed) {
                    pages.push(target.display().to_string());
                }
                *dest_url = format!("#{}", id_of(&target, heading)).into();
                if is_dropping {
                    continue;
                }
            }
            Event::End(TagEnd::Link) if std::mem::take(&mut is_dropping) => continue,
            Event::Start(Tag::Image { dest_url, .. }) => {
                // The animation is larger than all the rest, so its still stands in for it.
                let file = folder.join(dest_url.replace("demo.gif", "preview.png"));
                let picture = BASE64.encode(read(&file)?);
                *dest_url = format!("data:image/png;base64,{picture}").into();
            }
            _ => {}
        }
        kept.push(event);
    }
    *html += &format!("<article id=\"{}\">\n", id_of(page, ""));
    pulldown_cmark::html::push_html(html, kept.into_iter());
    *html += "</article>\n";
    Ok(())
}

pub fn html() -> Result<String, Box<dyn Error>> {
    let (mut html, mut pages, mut done) = (START.to_owned(), vec!["README.md".to_owned()], 0);
    while let Some(page) = pages.get(done).cloned() {
        append(&mut html, page.as_ref(), &mut pages).map_err(|error| format!("{page}: {error}"))?;
        done += 1;
    }
    Ok(html)
}
