# A project of its own, which finds an installed camrig as yours would.
cmake_minimum_required(VERSION 3.19)
project(camrig_examples LANGUAGES C CXX)
set(CMAKE_CXX_STANDARD 17)
find_package(camrig 0.1 REQUIRED)

add_executable(walk walk.c)
target_link_libraries(walk PRIVATE camrig::camrig)

find_package(Bullet)
if(BULLET_FOUND)
    add_executable(bullet bullet.cpp)
    target_include_directories(bullet SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
    target_link_libraries(bullet PRIVATE camrig::shared ${BULLET_LIBRARIES})
endif()
