use super::Own;
use super::prelude::*;
use crate::base::Rng;
use std::f32::consts::TAU;

/// Something that players hear: a tone that is described here, or an imported WAV or Ogg Vorbis file.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Sound {
    pub name: String,
    /// What sets it off. With nothing, it is heard only where a weapon or an ability names it.
    #[schemars(extend("x-shape" = "cue"))]
    pub when: Option<String>,
    #[default(Percent(50.0))]
    #[schemars(range(min = 0, max = 100))]
    pub volume: Percent,
    /// Whether it is as loud wherever it happens.
    pub heard_everywhere: bool,
    /// An imported sound has none.
    #[default(Some(Tone::default()))]
    pub tone: Option<Tone>,
    #[schemars(title = "Your own data", extend("x-more" = true))]
    pub own: Own,
}

/// A note that slides from one pitch to another and fades.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Tone {
    pub wave: Wave,
    #[default(440.0)]
    #[schemars(title = "Starts at", range(min = 20, max = 12_000), extend("x-unit" = "Hz"))]
    pub from: f64,
    #[default(440.0)]
    #[schemars(title = "Ends at", range(min = 20, max = 12_000), extend("x-unit" = "Hz"))]
    pub to: f64,
    #[default(Seconds(0.2))]
    #[schemars(range(min = 0.01, max = 5))]
    pub length: Seconds,
    /// Above one, it goes in this many separate notes and does not slide.
    #[default(1)]
    #[schemars(range(min = 1, max = 16))]
    pub notes: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Wave {
    #[default]
    Smooth,
    Square,
    Saw,
    Noise,
}

impl Record for Sound {
    const KIND: &'static str = "sound";
    const PLURAL: &'static str = "sounds";
    const ICON: &'static str = "speaker-high";
    const ALWAYS_PUBLISHED: bool = true;
}

impl Sound {
    pub const EXTENSIONS: &[&str] = &["wav", "ogg"];
    /// The usual ending for a sound file, judged by how it starts.
    pub(crate) fn extension_of(file: &[u8]) -> Option<&'static str> {
        let wav = file.starts_with(b"RIFF") && file.get(8..12) == Some(b"WAVE");
        if wav { Some("wav") } else { file.starts_with(b"OggS").then_some("ogg") }
    }
}

impl Tone {
    pub const SAMPLES_A_SECOND: u32 = 44_100;
    /// One channel, from -1 to 1.
    pub fn samples(&self) -> Vec<f32> {
        let (rate, notes) = (Tone::SAMPLES_A_SECOND as f32, self.notes as f32);
        let (count, mut phase, mut hiss, mut rng) = ((self.length.0 as f32 * rate) as u32, 0.0, 0.0, Rng::new(0, 0));
        let sample = |index: u32| {
            let time = index as f32 / count as f32;
            let along = if self.notes > 1 { (time * notes).floor() / (notes - 1.0) } else { time };
            phase += self.from as f32 * ((self.to / self.from) as f32).powf(along) / rate;
            if phase >= 1.0 {
                (phase, hiss) = (phase - 1.0, rng.signed());
            }
            let wave = match self.wave {
                Wave::Smooth => (phase * TAU).sin(),
                Wave::Square => (0.5 - phase).signum() * 0.5,
                Wave::Saw => phase - 0.5,
                Wave::Noise => hiss,
            };
            // Each note swells for a moment, so that it does not click.
            let within = (time * notes).fract();
            wave * (within * 30.0).min(1.0) * (1.0 - within)
        };
        (0..count).map(sample).collect()
    }
}
