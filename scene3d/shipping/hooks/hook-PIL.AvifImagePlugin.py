"""Neither scene3d nor ursina reads AVIF, whose decoder is a third of Pillow."""

excludedimports = ["PIL._avif"]
