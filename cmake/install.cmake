# What `cmake --install` and the package hold.
set(CMAKE_INSTALL_DOCDIR share/doc/headwaters CACHE PATH "Folder for the manual and the samples")
include(GNUInstallDirs)
set(CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

# Laid out as in the checkout, so that their links hold.
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs samples TYPE DOC
  PATTERN samples/out EXCLUDE PATTERN __pycache__ EXCLUDE)

# A tool, the manual page that it prints, and its completion.
function(hw_install_tool tool)
  set(page ${PROJECT_BINARY_DIR}/man/man1/${tool}.1)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/man/man1)
  add_custom_command(TARGET ${tool} POST_BUILD COMMAND ${tool} --man-page > ${page}
    BYPRODUCTS ${page} VERBATIM)
  install(TARGETS ${tool})
  install(FILES ${page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES scripts/completion.bash RENAME ${tool}
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endfunction()
