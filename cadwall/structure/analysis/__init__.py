"""The elastic analysis of a `Structure`, under gravity, earthquake and wind. Units are kN, t, m and s."""
