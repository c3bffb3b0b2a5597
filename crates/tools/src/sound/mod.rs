//! Synthesizes the game's effects and music, without recorded samples.

mod effects;
mod music;
mod synth;

use std::{fs, num::NonZero, path::Path};

use anyhow::{Context, Result};
use vorbis_rs::{VorbisBitrateManagementStrategy, VorbisEncoderBuilder};

use synth::{SAMPLE_RATE, Track};

/// Writes every sound into `dir`.
pub fn write_all(dir: &Path) -> Result<()> {
    fs::create_dir_all(dir).with_context(|| format!("cannot create {}", dir.display()))?;
    let effects = effects::all().into_iter().map(|(name, track)| (name, vec![track]));
    for (name, channels) in effects.chain([("music", music::stereo_loop().into())]) {
        let path = dir.join(name).with_extension("ogg");
        fs::write(&path, encode(&channels)?)
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

/// Encodes channels of equal length as Ogg Vorbis.
fn encode(channels: &[Track]) -> Result<Vec<u8>> {
    const BLOCK: usize = 4096;
    let rate = NonZero::try_from(SAMPLE_RATE)?;
    let count = NonZero::try_from(u8::try_from(channels.len())?)?;
    // A fixed stream serial keeps the files the same from one run to the next.
    let mut encoder = VorbisEncoderBuilder::new_with_serial(rate, count, Vec::new(), 1)
        .bitrate_management_strategy(VorbisBitrateManagementStrategy::QualityVbr {
            target_quality: 0.3,
        })
        .build()?;
    let length = channels[0].samples().len();
    for start in (0..length).step_by(BLOCK) {
        let block = start..length.min(start + BLOCK);
        encoder.encode_audio_block(
            channels.iter().map(|it| &it.samples()[block.clone()]).collect::<Vec<_>>(),
        )?;
    }
    Ok(encoder.finish()?)
}
