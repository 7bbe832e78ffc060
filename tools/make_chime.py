"""Write the sound of arriving: four bells, rising through a major chord."""

import wave
from pathlib import Path

import numpy as np

OUTPUT = Path(__file__).resolve().parents[1] / "scene3d" / "game" / "arrival.wav"
RATE = 22050
SECONDS = 1.8
NOTES = [(0.0, 523.25), (0.11, 659.25), (0.22, 783.99), (0.36, 1046.5)]  # when each is struck, and its hertz
PARTIALS = [(1.0, 1.0), (2.0, 0.35), (3.01, 0.12), (4.2, 0.05)]  # multiple of the pitch, and loudness


def bell(seconds, pitch):
    age = seconds.clip(0)
    attack = 1 - np.exp(-age * 400)
    ring = sum(gain * np.sin(2 * np.pi * pitch * k * age) * np.exp(-age * 3 * k) for k, gain in PARTIALS)
    return attack * ring


def main():
    seconds = np.arange(int(RATE * SECONDS)) / RATE
    sound = sum(bell(seconds - struck, pitch) for struck, pitch in NOTES)
    sound *= ((SECONDS - seconds) / 0.3).clip(0, 1)  # ends on silence, with no click
    samples = (sound / np.abs(sound).max() * 0.55 * 32767).astype("<i2")
    with wave.open(str(OUTPUT), "wb") as file:
        file.setparams((1, 2, RATE, len(samples), "NONE", ""))
        file.writeframes(samples.tobytes())


if __name__ == "__main__":
    main()
