# The man page and the shell completions. The command writes them from its own options, so they cannot go stale.
set(help_files "")

function(ivarfit_help_file format path)
  set(output ${PROJECT_BINARY_DIR}/${path})
  cmake_path(GET path PARENT_PATH folder)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
  add_custom_command(OUTPUT ${output}
    COMMAND $<TARGET_FILE:ivarfit> --help-file ${format} ${output}
    DEPENDS ivarfit
    COMMENT "Writing ${path}"
    VERBATIM)
  install(FILES ${output} DESTINATION ${folder})
  set(help_files ${help_files} ${output} PARENT_SCOPE)
endfunction()

ivarfit_help_file(man share/man/man1/ivarfit.1)
ivarfit_help_file(bash share/bash-completion/completions/ivarfit)
ivarfit_help_file(zsh share/zsh/site-functions/_ivarfit)
ivarfit_help_file(fish share/fish/vendor_completions.d/ivarfit.fish)

add_custom_target(ivarfit_help_files ALL DEPENDS ${help_files})
add_dependencies(product ivarfit_help_files)
