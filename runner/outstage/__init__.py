"""The runner for the Outstage dbt package."""

__version__ = "0.3.0"
