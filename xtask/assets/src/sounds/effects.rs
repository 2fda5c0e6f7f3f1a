//! What each effect is made of.

use super::clip::{Clip, Layer};

/// Each effect's name, its peak in decibels from full scale, and its sound. The engine has no
/// limiter, so the peaks leave room for several at once.
pub fn all() -> [(&'static str, f32, Clip); 21] {
    [
        ("rifle", -11.0, rifle()),
        ("shotgun", -8.0, shotgun()),
        ("marksman", -8.0, marksman()),
        ("rocket", -9.0, rocket()),
        ("swing", -13.0, swing()),
        ("draw", -18.0, draw()),
        ("pickup", -13.0, pickup()),
        ("reload", -15.0, reload()),
        ("hit", -15.0, hit()),
        ("hurt", -12.0, hurt()),
        ("throw", -16.0, throw()),
        ("explosion", -5.0, explosion()),
        ("engine", -16.0, engine()),
        ("death", -10.0, death()),
        ("growl", -15.0, growl(0.6, 190.0)),
        ("roar", -9.0, growl(1.2, 70.0)),
        ("countdown_tick", -12.0, beep(0.25, &[587.3], 0.03)),
        ("countdown_go", -9.0, beep(0.55, &[880.0, 1174.7], 0.075)),
        ("menu_focus", -26.0, beep(0.06, &[1318.5], 0.006)),
        ("menu_accept", -19.0, beep(0.18, &[880.0, 1318.5], 0.02)),
        ("menu_back", -20.0, beep(0.16, &[440.0, 587.3], 0.018)),
    ]
}

/// A crack, a thump and a short tail.
fn rifle() -> Clip {
    Clip::silent(0.32)
        .noise(0.6, Layer::new(1.0, 3800.0, 0.007))
        .noise(0.8, Layer::new(1.1, 1500.0, 0.018).sliding_to(450.0))
        .tone(Layer::new(0.9, 210.0, 0.02).sliding_to(65.0))
        .noise(0.6, Layer::new(0.12, 700.0, 0.05).swelling(0.02))
        .driven(1.4)
}

/// Tones that beat against each other and sink, through a rasp.
fn growl(seconds: f32, hertz: f32) -> Clip {
    let layer = |level, hertz| {
        let layer = Layer::new(level, hertz, seconds / 7.0);
        layer.sliding_to(0.6 * hertz).swelling(seconds / 6.0)
    };
    Clip::silent(seconds)
        .tone(layer(1.0, hertz))
        .tone(layer(0.9, hertz + 27.0))
        .tone(layer(0.4, 2.9 * hertz))
        .noise(3.0, layer(0.8, 5.0 * hertz))
        .driven(3.0)
}

/// A boom, and the pump.
fn shotgun() -> Clip {
    Clip::silent(0.7)
        .noise(0.5, Layer::new(1.0, 2600.0, 0.016))
        .noise(0.6, Layer::new(1.3, 900.0, 0.045).sliding_to(220.0))
        .tone(Layer::new(1.2, 140.0, 0.04).sliding_to(48.0))
        .driven(1.7)
        .noise(5.0, Layer::new(0.25, 1500.0, 0.012).at(0.4))
        .noise(5.0, Layer::new(0.3, 2100.0, 0.012).at(0.53))
}

/// A sharp crack that rings on.
fn marksman() -> Clip {
    Clip::silent(0.9)
        .noise(0.6, Layer::new(1.4, 5200.0, 0.008))
        .tone(Layer::new(0.5, 2400.0, 0.06).sliding_to(500.0))
        .tone(Layer::new(0.9, 180.0, 0.03).sliding_to(55.0))
        .noise(0.8, Layer::new(0.22, 1100.0, 0.13).swelling(0.03))
        .driven(1.5)
}

/// A thud, and a hiss that draws away.
fn rocket() -> Clip {
    let hiss = Layer::new(0.6, 2800.0, 0.14).sliding_to(700.0);
    Clip::silent(1.0)
        .tone(Layer::new(1.1, 120.0, 0.04).sliding_to(45.0))
        .noise(0.7, Layer::new(0.7, 500.0, 0.04))
        .noise(1.2, hiss.swelling(0.06))
        .driven(1.3)
}

/// Something heavy through the air.
fn swing() -> Clip {
    let air = Layer::new(1.0, 1300.0, 0.035).sliding_to(260.0);
    Clip::silent(0.3).noise(2.5, air.swelling(0.05))
}

/// A slide and a click.
fn draw() -> Clip {
    let slide = Layer::new(0.25, 1300.0, 0.02).sliding_to(2600.0);
    Clip::silent(0.26)
        .noise(2.0, slide.swelling(0.08))
        .noise(7.0, Layer::new(1.0, 1900.0, 0.01).at(0.15))
}

/// Three rising notes.
fn pickup() -> Clip {
    let notes = [(0.0, 659.3), (0.06, 830.6), (0.12, 1318.5)];
    notes
        .into_iter()
        .fold(Clip::silent(0.42), |clip, (start, hertz)| {
            clip.tone(Layer::new(1.0, hertz, 0.04).swelling(0.004).at(start))
        })
}

/// The magazine out, another in, and the bolt, within the rifle's time to reload.
fn reload() -> Clip {
    let clack = |clip: Clip, (start, level, hertz): (f32, f32, f32)| {
        clip.noise(0.8, Layer::new(level, 1.6 * hertz, 0.004).at(start))
            .noise(9.0, Layer::new(0.5 * level, hertz, 0.012).at(start))
            .tone(Layer::new(0.5 * level, hertz / 8.0, 0.01).at(start))
    };
    let slide = |start, from, to| {
        let layer = Layer::new(0.11, from, 0.03).sliding_to(to);
        layer.swelling(0.08).at(start)
    };
    let clacks = [
        (0.0, 0.6, 2300.0),
        (0.17, 0.4, 1700.0),
        (0.82, 1.0, 1400.0),
        (1.19, 0.6, 2600.0),
        (1.33, 1.0, 2000.0),
    ];
    let slides = Clip::silent(1.48)
        .noise(2.0, slide(0.04, 2600.0, 1500.0))
        .noise(2.0, slide(0.71, 1200.0, 2200.0))
        .noise(3.0, slide(1.22, 1800.0, 3200.0));
    clacks.into_iter().fold(slides, clack)
}

/// A bright tick, above most of the rifle that it is heard through.
fn hit() -> Clip {
    Clip::silent(0.11)
        .tone(Layer::new(1.0, 2350.0, 0.014))
        .tone(Layer::new(0.5, 3520.0, 0.009))
        .noise(1.0, Layer::new(0.3, 5000.0, 0.002))
}

/// A dull blow.
fn hurt() -> Clip {
    Clip::silent(0.26)
        .tone(Layer::new(1.0, 260.0, 0.03).sliding_to(90.0))
        .noise(1.5, Layer::new(0.6, 800.0, 0.02).sliding_to(300.0))
        .driven(1.8)
}

/// The pin, and an arm through the air.
fn throw() -> Clip {
    let air = Layer::new(0.6, 400.0, 0.04).sliding_to(1500.0);
    Clip::silent(0.4)
        .tone(Layer::new(0.4, 3100.0, 0.012))
        .tone(Layer::new(0.25, 4730.0, 0.008))
        .noise(2.0, air.swelling(0.1).at(0.02))
}

/// A blast that darkens into a rumble.
fn explosion() -> Clip {
    Clip::silent(1.7)
        .noise(0.5, Layer::new(1.0, 3000.0, 0.025))
        .noise(0.6, Layer::new(1.0, 1100.0, 0.11).sliding_to(160.0))
        .tone(Layer::new(1.2, 130.0, 0.09).sliding_to(38.0))
        .noise(0.9, Layer::new(0.45, 95.0, 0.22).swelling(0.08))
        .driven(1.3)
}

/// A second of idling, to loop: uneven strokes, of which the last has died away by the end.
fn engine() -> Clip {
    let strokes =
        (0..24_u8).map(|at| (f32::from(at) / 24.0, [1.0, 0.7, 0.85][usize::from(at % 3)]));
    let clip = strokes.fold(Clip::silent(1.0), |clip, (start, level)| {
        clip.tone(Layer::new(level, 110.0, 0.009).sliding_to(65.0).at(start))
            .noise(1.2, Layer::new(0.35 * level, 420.0, 0.006).at(start))
    });
    clip.driven(1.5)
}

/// A suit that powers down, and its pieces landing.
fn death() -> Clip {
    let whine = |level, hertz| Layer::new(level, hertz, 0.1).sliding_to(hertz / 7.0);
    let piece = |clip: Clip, (start, level, hertz)| {
        clip.noise(6.0, Layer::new(level, hertz, 0.012).at(start))
    };
    let pieces = [
        (0.33, 0.45, 1300.0),
        (0.41, 0.35, 2100.0),
        (0.47, 0.3, 900.0),
        (0.58, 0.18, 1700.0),
    ];
    let suit = Clip::silent(0.8)
        .noise(0.8, Layer::new(0.7, 1200.0, 0.025))
        .tone(whine(0.7, 620.0))
        .tone(whine(0.35, 935.0))
        .driven(1.6);
    pieces.into_iter().fold(suit, piece)
}

/// Notes with a little of their octave.
fn beep(seconds: f32, notes: &[f32], half_life: f32) -> Clip {
    notes.iter().fold(Clip::silent(seconds), |clip, &hertz| {
        clip.tone(Layer::new(1.0, hertz, half_life).swelling(0.004))
            .tone(Layer::new(0.25, 2.0 * hertz, 0.7 * half_life).swelling(0.004))
    })
}
