# rigc_add_rig(<target> <map.json or model.blend> [TUNE speed|size] [EXPORT_OPTIONS ...])
#
# Adds a map's generated C and the runtime to a target, which is made as a static library if there is none.
# Both are compiled with that target's own compiler and flags, so cross-compiling needs nothing more.

cmake_policy(VERSION 3.13...3.25)

get_filename_component(_rigc_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
set_property(GLOBAL PROPERTY _RIGC_PREFIX "${_rigc_prefix}")
set(RIGC_EXECUTABLE "${_rigc_prefix}/bin/rigc")

# In a project of C++ alone, CMake would leave C sources out without a word.
if(NOT CMAKE_C_COMPILER_LOADED)
  enable_language(C)
endif()

# A folder such as "rigs [1]" must not be read as a pattern.
function(_rigc_glob variable folder pattern)
  string(REGEX REPLACE "([][*?])" "[\\1]" folder "${folder}")
  file(GLOB found ${ARGN} "${folder}/${pattern}")
  set(${variable} "${found}" PARENT_SCOPE)
endfunction()

# Exports model.blend to model.json if that is out of date. A change to it or its libraries configures again.
function(_rigc_export tool blend map)
  execute_process(COMMAND "${tool}" export --if-stale "${blend}" -o "${map}" ${ARGN} RESULT_VARIABLE status)
  if(status EQUAL 0)
    execute_process(COMMAND "${tool}" export --check "${blend}" -o "${map}"
      RESULT_VARIABLE status OUTPUT_VARIABLE sources OUTPUT_STRIP_TRAILING_WHITESPACE)
  endif()
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "rigc could not export ${blend}")
  endif()
  string(REPLACE "\n" ";" sources "${sources}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})
endfunction()

function(rigc_add_rig target map)
  cmake_parse_arguments(PARSE_ARGV 2 option "" TUNE EXPORT_OPTIONS)
  if(option_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "rigc_add_rig takes one map a call; unexpected: ${option_UNPARSED_ARGUMENTS}")
  endif()
  if(NOT option_TUNE)
    set(option_TUNE speed)
  endif()
  get_property(prefix GLOBAL PROPERTY _RIGC_PREFIX)
  get_filename_component(map "${map}" ABSOLUTE)
  if(map MATCHES "^(.*)\\.(blend|BLEND)$")
    set(blend "${map}")
    set(map "${CMAKE_MATCH_1}.json")
    _rigc_export("${prefix}/bin/rigc" "${blend}" "${map}" ${option_EXPORT_OPTIONS})
  endif()
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/rigc/${target}")
  file(MAKE_DIRECTORY "${folder}")

  # Listing the target's maps together finds two that would overwrite each other's C.
  get_property(maps GLOBAL PROPERTY _RIGC_MAPS_OF_${target})
  list(APPEND maps "${map}")
  list(REMOVE_DUPLICATES maps)
  set_property(GLOBAL PROPERTY _RIGC_MAPS_OF_${target} "${maps}")
  execute_process(
    COMMAND "${prefix}/bin/rigc" gen --list-only ${maps} -o trial
    WORKING_DIRECTORY "${folder}"
    RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "rigc could not add ${map} to ${target}")
  endif()

  # The files are named after the asset inside the map, so rigc runs while configuring, and a change to
  # anything that it reads or writes configures again. It leaves unchanged files alone.
  execute_process(
    COMMAND "${prefix}/bin/rigc" gen "${map}" -o . --tune "${option_TUNE}" --depfile outputs.d
    WORKING_DIRECTORY "${folder}"
    RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "rigc could not compile ${map}")
  endif()
  file(READ "${folder}/outputs.d" rule)
  string(REGEX MATCH "^[^:]*" outputs "${rule}")
  string(REGEX MATCHALL "[^ \n\\/]+\\.[ch]" outputs "${outputs}")
  list(TRANSFORM outputs PREPEND "${folder}/")
  get_filename_component(map_folder "${map}" DIRECTORY)
  _rigc_glob(part_groups "${map_folder}" "*.[pP][oO][sS][eE]3.[jJ][sS][oO][nN]" CONFIGURE_DEPENDS)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
    "${prefix}/bin/rigc" "${map}" ${part_groups} ${outputs})

  if(NOT TARGET ${target})
    add_library(${target} STATIC)
  endif()
  _rigc_glob(runtime "${prefix}/share/rigc/runtime" "*.c")
  target_sources(${target} PRIVATE ${outputs} ${runtime})
  target_include_directories(${target} PUBLIC
    "$<BUILD_INTERFACE:${folder}>" "$<BUILD_INTERFACE:${prefix}/share/rigc/runtime>")
endfunction()
