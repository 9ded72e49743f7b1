# Moves the staged files to where Debian expects them. Its zsh does not search /usr/share/zsh/site-functions.
set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
if(EXISTS ${share}/zsh)
  file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
  execute_process(COMMAND gzip -9n ${share}/man/man1/ivarfit.1 COMMAND_ERROR_IS_FATAL ANY)
endif()
