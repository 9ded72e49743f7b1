# The man page and the shell completions. They are written from `ivarfit --help`, so they cannot go stale.
set(help_scripts ${PROJECT_SOURCE_DIR}/packaging/help)
set(help_files "")

function(ivarfit_help_file format path)
  set(output ${PROJECT_BINARY_DIR}/${path})
  add_custom_command(OUTPUT ${output}
    COMMAND ${help_scripts}/generate $<TARGET_FILE:ivarfit> ${format} ${output}
    DEPENDS ivarfit ${help_scripts}/generate ${help_scripts}/parse.awk ${help_scripts}/${format}.awk
    COMMENT "Writing ${path}"
    VERBATIM)
  cmake_path(GET path PARENT_PATH folder)
  install(FILES ${output} DESTINATION ${folder})
  set(help_files ${help_files} ${output} PARENT_SCOPE)
endfunction()

ivarfit_help_file(man share/man/man1/ivarfit.1)
ivarfit_help_file(bash share/bash-completion/completions/ivarfit)
ivarfit_help_file(zsh share/zsh/site-functions/_ivarfit)
ivarfit_help_file(fish share/fish/vendor_completions.d/ivarfit.fish)

add_custom_target(ivarfit_help_files ALL DEPENDS ${help_files})
add_dependencies(product ivarfit_help_files)
