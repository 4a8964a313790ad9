"""Diagnosis of a machine (`doctor`) and of a log (`explain`)."""
