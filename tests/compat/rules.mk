# api.c includes headers that only its test generates, and that test compiles it with all warnings.
NOT_TIDIED += tests/compat/api.c
