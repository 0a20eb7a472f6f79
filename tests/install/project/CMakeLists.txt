cmake_minimum_required(VERSION 3.13)
project(gate C)

find_package(rigc REQUIRED)
add_executable(app main.c)
rigc_add_rig(app model.json)
