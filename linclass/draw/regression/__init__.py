"""Targets, and the tube round a fit."""
