//! Stores values of the `rules` crate as the text that people write for them.

pub mod clock {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use zeitnot_rules::{BareUnit, TimeControl};

    pub fn serialize<S: Serializer>(clock: &Option<TimeControl>, to: S) -> Result<S::Ok, S::Error> {
        clock.as_ref().map(TimeControl::to_string).serialize(to)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Option<TimeControl>, D::Error> {
        let text = Option::<String>::deserialize(from)?;
        text.map(|text| TimeControl::parse(&text, BareUnit::Seconds).map_err(D::Error::custom)).transpose()
    }
}

pub mod variant {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};
    use zeitnot_rules::Variant;

    pub fn serialize<S: Serializer>(variant: &Variant, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(variant.name())
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Variant, D::Error> {
        String::deserialize(from)?.parse().map_err(D::Error::custom)
    }
}
