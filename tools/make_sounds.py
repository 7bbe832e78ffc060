"""Write the game's sounds: arriving, a coin, a key, footsteps, and a door that swings, slides or is locked."""

import wave
from pathlib import Path

import numpy as np

FOLDER = Path(__file__).resolve().parents[1] / "scene3d" / "game" / "sounds"
RATE = 22050
PARTIALS = [(1.0, 1.0), (2.0, 0.35), (3.01, 0.12), (4.2, 0.05)]  # of a bell: multiple of the pitch, and loudness


def clock(seconds):
    return np.arange(int(RATE * seconds)) / RATE


def bells(seconds, notes, fade=3):
    """`notes` are (when it is struck, its pitch in hertz)."""
    sound = 0
    for struck, pitch in notes:
        age = (clock(seconds) - struck).clip(0)
        ring = sum(gain * np.sin(2 * np.pi * pitch * k * age) * np.exp(-age * fade * k) for k, gain in PARTIALS)
        sound = sound + (1 - np.exp(-age * 400)) * ring
    return sound


def hiss(seconds, low, high, seed=1):
    """Noise between two pitches."""
    spectrum = np.fft.rfft(np.random.RandomState(seed).standard_normal(len(clock(seconds))))
    hertz = np.fft.rfftfreq(len(clock(seconds)), 1 / RATE)
    noise = np.fft.irfft(spectrum * ((hertz > low) & (hertz < high)), len(clock(seconds)))
    return noise / np.abs(noise).max()


def knock(seconds, at, pitch):
    age = (clock(seconds) - at).clip(0)
    return (np.sin(2 * np.pi * pitch * age) + hiss(seconds, 4 * pitch, 20 * pitch)) * np.exp(-age * 45) * (age > 0)


def swing():
    """The latch, and a hinge that sticks and slips ever faster."""
    time = clock(0.7)
    slips = np.diff(np.floor(np.cumsum(55 + 150 * time**1.5 + 8 * np.sin(23 * time)) / RATE), prepend=0)
    wood = sum(np.sin(2 * np.pi * pitch * clock(0.02)) for pitch in (420, 730, 1180)) * np.exp(-clock(0.02) * 260)
    creak = np.convolve(slips, wood)[: len(time)] * np.interp(time, [0.06, 0.2, 0.5, 0.7], [0, 1, 0.7, 0])
    return knock(0.7, 0.005, 150) + 0.3 * creak


def slide():
    time = clock(0.65)
    motor = np.sin(2 * np.pi * np.cumsum(90 + 120 * time) / RATE)
    travel = (hiss(0.65, 900, 5000) + 0.25 * motor) * np.interp(time, [0, 0.05, 0.5], [0, 1, 0])
    return travel + knock(0.65, 0.5, 70) / 2


def footstep(number):
    """The heel's thud, then the sole, and a scuff of grit. Odd numbers are the left foot, which is a little lower."""
    time, pitch = clock(0.26), (78 if number % 2 else 88) + 3 * number

    def touch(at, fade):
        age = (time - at).clip(0)
        return (1 - np.exp(-age * 900)) * np.exp(-age * fade)

    thud = np.sin(2 * np.pi * np.cumsum(pitch * (1 + np.exp(-time * 60))) / RATE)
    heel = (0.6 * thud + hiss(0.26, 120, 700, number)) * touch(0.004, 48)
    sole = hiss(0.26, 250, 1600, 10 + number) * touch(0.05 + 0.006 * number, 60)
    grit = hiss(0.26, 1800, 7000, 20 + number) * touch(0.02, 24)
    return heel + 0.5 * sole + 0.07 * grit


# Each sound, and the peak that it is scaled to.
SOUNDS = {
    "arrival": (bells(1.8, [(0.0, 523.25), (0.11, 659.25), (0.22, 783.99), (0.36, 1046.5)]), 0.55),
    "coin": (bells(0.4, [(0.0, 1318.5), (0.06, 1975.5)], fade=10), 0.3),
    "key": (bells(0.9, [(0.0, 783.99), (0.08, 1174.7), (0.16, 1568.0)], fade=5), 0.45),
    "swing": (swing(), 0.4),
    "slide": (slide(), 0.3),
    "locked": (knock(0.4, 0.005, 130) + 0.7 * knock(0.4, 0.11, 170) + 0.5 * knock(0.4, 0.19, 120), 0.45),
    **{f"step{number}": (footstep(number), 0.2) for number in (1, 2, 3, 4)},
}


def main():
    for name, (sound, peak) in SOUNDS.items():
        sound = sound * np.linspace(6, 0, len(sound)).clip(0, 1)  # ends on silence, with no click
        samples = (sound / np.abs(sound).max() * peak * 32767).astype("<i2")
        with wave.open(str(FOLDER / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, len(samples), "NONE", ""))
            file.writeframes(samples.tobytes())


if __name__ == "__main__":
    main()
