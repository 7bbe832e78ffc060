from pathlib import Path

from support.scenarios import checks_of

failures, test_scenario = checks_of(Path(__file__).with_name("storey_scenarios.py"))
