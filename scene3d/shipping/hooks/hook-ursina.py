"""ursina's fonts, models and textures, and the modules that it imports by name."""

from PyInstaller.utils.hooks import collect_data_files

datas = collect_data_files("ursina", excludes=["**/*.blend", "**/*.blend1", "**/*.psd"])
hiddenimports = ["gltf"]
excludedimports = ["tkinter"]
