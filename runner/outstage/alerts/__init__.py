"""Tells people and monitors how `outstage run` went. watch.py is the way in."""
