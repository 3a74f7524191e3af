# The Debian package. dpkg-shlibdeps finds the libraries that it depends on.
set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PACKAGE_NAME headwaters)
set(CPACK_PACKAGE_CONTACT "The Headwaters project" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION [[
A chain of command-line tools that erode a height map, painted, real or
generated, give it a climate, rivers, towns, roads, nations and a history,
and draw it, from the continent down to the mile. Every step is a GeoTIFF.]])
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-linuxlibertine, fonts-vollkorn")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, gdal-bin, make, man-db, qgis")
include(CPack)
