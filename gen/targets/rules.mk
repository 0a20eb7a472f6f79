# Only `rigc build` compiles a target's own files, for the user's rig.

build/tidy/gen/targets/python/files/%: TIDY_FLAGS += -DASSET=loader -DHAS_OUTPUTS=1 -DHAS_JACOBIAN=0 -include loader.batch.h
build/tidy/gen/targets/godot/files/%: TIDY_FLAGS += -DASSET=maxxum_150 -DCLASS_NAME='"Rig"' -include maxxum_150.batch.h
