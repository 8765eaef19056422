"""The table server: `tables` decides, `store` remembers, `http` and `live` talk."""
