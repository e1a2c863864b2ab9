//! The app, and what its features keep in memory. Each call takes only the part that it needs.

use std::sync::Arc;

use crate::app::App;
use crate::error::Result;
use crate::lab::Lab;
use crate::play::Tables;
use crate::train::Sessions;

pub struct Features {
    pub app: Arc<App>,
    pub tables: Arc<Tables>,
    pub sessions: Arc<Sessions>,
    pub lab: Arc<Lab>,
}

impl Features {
    pub fn open(app: &Arc<App>) -> Result<Arc<Features>> {
        let (tables, sessions) = (Arc::new(Tables::new(app)), Arc::new(Sessions::new(app)));
        Ok(Arc::new(Features { app: app.clone(), tables, sessions, lab: Lab::open(app)? }))
    }
}

pub trait Part: 'static {
    fn of(features: &Arc<Features>) -> &Arc<Self>;
}

macro_rules! parts {
    ($($field:ident: $part:ty),*) => {$(
        impl Part for $part {
            fn of(features: &Arc<Features>) -> &Arc<$part> {
                &features.$field
            }
        }
    )*};
}

parts!(app: App, tables: Tables, sessions: Sessions, lab: Lab);

impl Part for Features {
    fn of(features: &Arc<Features>) -> &Arc<Features> {
        features
    }
}
