"""Makes the announcer's spoken lines in data/sounds/announcer/ with Piper.

Needs `pip install piper-tts huggingface_hub`, and sox with Ogg Vorbis. Name lines to make only those.
"""

import subprocess
import sys
import tempfile
import wave
from pathlib import Path

from huggingface_hub import hf_hub_download
from piper import PiperVoice, SynthesisConfig

VOICE = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
FOLDER = Path(__file__).resolve().parents[4] / "data" / "sounds" / "announcer"

# By the cue's key in the announcer's file.
LINES = {
    "start": "The match has begun!",
    "lead_taken": "You are in the lead!",
    "lead_lost": "You have lost the lead.",
    "tied": "Tied for the lead.",
    "sudden_death": "Sudden death!",
    "game_over": "Game over!",
    "item_taken": "You have the objective!",
    "item_taken_by_team": "Your team has the objective!",
    "item_taken_by_enemy": "The enemy has the objective!",
    "item_dropped": "Objective dropped!",
    "item_dropped_by_enemy": "The enemy dropped the objective.",
    "item_returned": "Objective returned.",
    "item_captured": "Objective captured!",
    "item_captured_by_enemy": "The enemy has scored.",
    "zone_taken": "The zone is yours!",
    "zone_taken_by_enemy": "The enemy has taken a zone.",
    "zone_contested": "Zone contested!",
    "zone_moved": "The zone has moved.",
    "round_start": "The round has begun!",
    "final_round": "Final round!",
    "round_won": "You won the round!",
    "round_lost": "You lost the round.",
    "round_over": "The round is over.",
    "overtime": "Overtime!",
    "last_standing": "You are the last one standing!",
    "team_changed": "You have changed teams!",
    "item_planted": "Objective planted!",
    "item_defused": "Objective defused!",
    "item_detonated": "Target destroyed!",
    "checkpoint": "Checkpoint!",
    "delivered": "Objective delivered!",
    "zone_shrinking": "The zone is shrinking!",
}

# Without noise the model says a line the same way every time.
MANNER = SynthesisConfig(length_scale=1.1, noise_scale=0.0, noise_w_scale=0.0)

TRIM = "silence 1 0.005 -62d"
EVEN_OUT = "compand 0.003,0.08 6:-70,-70,-32,-22,0,-10 0 -20 0.005"
EFFECTS = f"gain -6 highpass 90 {TRIM} reverse {TRIM} fade 0.01 reverse {EVEN_OUT} fade 0.004 norm -5"


def main():
    wanted = sys.argv[1:] or list(LINES)
    if unknown := set(wanted) - set(LINES):
        sys.exit(f"error: no line is called {min(unknown)}. There are: {', '.join(LINES)}.")
    model, config = (hf_hub_download("rhasspy/piper-voices", name) for name in (VOICE, f"{VOICE}.json"))
    voice = PiperVoice.load(model, config)
    FOLDER.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".", dir=FOLDER) as scratch:
        raw, draft = Path(scratch, "raw.wav"), Path(scratch, "draft.ogg")
        for name in wanted:
            with wave.open(str(raw), "wb") as file:
                voice.synthesize_wav(LINES[name], file, MANNER)
            subprocess.run(["sox", "-R", raw, "-C", "5", "--comment", "", draft, *EFFECTS.split()], check=True)
            draft.replace(FOLDER / f"{name}.ogg")


if __name__ == "__main__":
    main()
