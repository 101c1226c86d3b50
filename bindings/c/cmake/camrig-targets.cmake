# Defines camrig::camrig, which is static, and camrig::shared, from camrig_lib_dir, _bin_dir and _include_dir.
set(camrig_static "${camrig_lib_dir}/${CMAKE_STATIC_LIBRARY_PREFIX}camrig_c${CMAKE_STATIC_LIBRARY_SUFFIX}")
if(WIN32)
    set(camrig_shared "${camrig_bin_dir}/camrig_c.dll")
    set(camrig_import "${camrig_lib_dir}/camrig_c.dll.lib")
    set(camrig_system_libs ntdll userenv ws2_32)
else()
    set(camrig_shared "${camrig_lib_dir}/libcamrig_c${CMAKE_SHARED_LIBRARY_SUFFIX}")
    set(camrig_import "")
    set(camrig_system_libs pthread m ${CMAKE_DL_LIBS})
endif()

if(NOT TARGET camrig::camrig)
    add_library(camrig::camrig STATIC IMPORTED GLOBAL)
    set_target_properties(camrig::camrig PROPERTIES
        IMPORTED_LOCATION "${camrig_static}"
        INTERFACE_INCLUDE_DIRECTORIES "${camrig_include_dir}"
        INTERFACE_LINK_LIBRARIES "${camrig_system_libs}")
    add_library(camrig::shared SHARED IMPORTED GLOBAL)
    set_target_properties(camrig::shared PROPERTIES
        IMPORTED_LOCATION "${camrig_shared}"
        IMPORTED_IMPLIB "${camrig_import}"
        INTERFACE_INCLUDE_DIRECTORIES "${camrig_include_dir}")
endif()
