"""Pie Splat!"""
