//! Times as users type them: a day, a time, or a while ago. Without an offset they are local.

use jiff::civil::{Date, DateTime, Time};
use jiff::tz::TimeZone;
use jiff::{Span, Timestamp};

/// A day stands for its start.
pub fn earliest(text: &str) -> Result<Timestamp, &'static str> {
    parse(text, Time::MIN)
}

/// A day stands for its end.
pub fn latest(text: &str) -> Result<Timestamp, &'static str> {
    parse(text, Time::MAX)
}

fn parse(text: &str, time_of_day: Time) -> Result<Timestamp, &'static str> {
    let local = || {
        let civil = if text.contains(':') {
            text.parse::<DateTime>()
        } else {
            text.parse::<Date>().map(|day| day.to_datetime(time_of_day))
        };
        civil?.to_zoned_datetime(TimeZone::system())
    };
    let zoned = || {
        local().or_else(|_| {
            Timestamp::now()
                .to_zoned_datetime(TimeZone::system())
                .checked_sub(text.parse::<Span>()?.abs())
        })
    };
    text.parse()
        .or_else(|_| zoned().map(|zoned| zoned.timestamp()))
        .map_err(|_| "write 2027-01-31, 2027-01-31T09:00:00Z or 7d")
}
