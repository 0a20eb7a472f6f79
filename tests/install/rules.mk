# The header that it includes exists only while the tests run.
NOT_TIDIED += tests/install/project/main.c
