//! Short messages to the user, from any thread.

use std::sync::{Arc, Mutex};
use std::task::{Wake, Waker};
use std::time::Duration;

use web_time::Instant;

use super::theme;
use crate::gpu::lock;

const SHOWN_FOR: Duration = Duration::from_secs(4);
const MOST_SHOWN: usize = 4;

struct Notice {
    text: String,
    /// A later notice on the same topic replaces this one.
    topic: String,
    /// A problem has no end: it stays until it is dismissed.
    until: Option<Instant>,
}

#[derive(Clone)]
pub struct Notices {
    list: Arc<Mutex<Vec<Notice>>>,
    wake: Arc<dyn Fn() + Send + Sync>,
}

impl Wake for Notices {
    fn wake(self: Arc<Self>) {
        (self.wake)();
    }
}

impl Notices {
    /// `wake` asks for a frame.
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self { list: Arc::default(), wake: Arc::new(wake) }
    }

    pub fn wake(&self) {
        (self.wake)();
    }

    pub fn waker(&self) -> Waker {
        Arc::new(self.clone()).into()
    }

    fn post(&self, notice: Notice) {
        let mut list = lock(&self.list);
        list.retain(|old| old.topic != notice.topic);
        list.push(notice);
        if list.len() > MOST_SHOWN {
            list.remove(0);
        }
        self.wake();
    }

    pub fn say(&self, text: impl ToString) {
        self.post(Notice {
            text: text.to_string(),
            topic: String::new(),
            until: Some(Instant::now() + SHOWN_FOR),
        });
    }

    /// Stays until it is dismissed, or the next thing that the user does has an outcome.
    pub fn problem(&self, text: impl ToString) {
        self.outcome("", Err(text));
    }

    /// Good or bad news that replaces the last on `topic`.
    pub fn outcome(&self, topic: &str, news: Result<String, impl ToString>) {
        let until = news.is_ok().then(|| Instant::now() + SHOWN_FOR);
        self.post(Notice {
            text: news.unwrap_or_else(|error| error.to_string()),
            topic: topic.into(),
            until,
        });
    }

    /// A problem on `topic`, or the end of one.
    pub fn set_problem(&self, topic: &str, problem: Option<String>) {
        match problem {
            Some(text) => self.outcome(topic, Err(text)),
            None => lock(&self.list).retain(|notice| notice.topic != topic),
        }
    }

    pub fn dismiss(&self) {
        lock(&self.list).retain(|notice| notice.until.is_some());
    }

    /// All that shows, a line each.
    #[cfg(target_family = "wasm")]
    pub fn text(&self) -> String {
        lock(&self.list).iter().map(|it| it.text.as_str()).collect::<Vec<_>>().join("\n")
    }

    /// The problems that have not been dismissed.
    pub fn problems(&self) -> Vec<String> {
        lock(&self.list).iter().filter(|it| it.until.is_none()).map(|it| it.text.clone()).collect()
    }

    pub fn show(&self, context: &egui::Context, viewport: egui::Rect) {
        let (mut list, now) = (lock(&self.list), Instant::now());
        list.retain(|notice| notice.until.is_none_or(|until| until > now));
        if let Some(soonest) = list.iter().filter_map(|notice| notice.until).min() {
            context.request_repaint_after(soonest - now + Duration::from_millis(20));
        }
        if list.is_empty() {
            return;
        }
        let has_problem = list.iter().any(|notice| notice.until.is_none());
        let area = egui::Area::new(egui::Id::unique("notices"))
            .order(egui::Order::Middle)
            .interactable(has_problem);
        area.pivot(egui::Align2::LEFT_BOTTOM)
            .fixed_pos(viewport.left_bottom() + egui::vec2(10.0, -10.0))
            .show(context, |ui| {
                ui.set_max_width((viewport.width() - 40.0).min(520.0));
                list.retain(|notice| {
                    let card = theme::card().show(ui, |ui| {
                        if notice.until.is_some() {
                            ui.label(&notice.text);
                            return true;
                        }
                        ui.colored_label(theme::PROBLEM, &notice.text);
                        !ui.button("Dismiss").clicked()
                    });
                    card.inner
                });
            });
    }
}
