# Installs a man page for each tool, made from the tool's own help. Install.cmake
# sets TOOLS_DIR, MAN_DIR and VERSION first.

# Sets `variable` to what the command prints, escaped for roff.
function(assay_read_help variable)
  execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE "\\" "\\e" text "${text}")
  string(REPLACE "-" "\\-" text "${text}")
  string(REPLACE "'" "\\(aq" text "${text}")
  string(REPLACE "`" "\\(ga" text "${text}")
  string(REPLACE "\n." "\n\\&." text "${text}")
  set(${variable} "${text}" PARENT_SCOPE)
endfunction()

# Makes paragraphs of the lines that a help indents: a term, and then its meaning.
function(assay_format_help variable)
  set(text "${${variable}}")
  string(REGEX REPLACE "\n  (assay [^\n]*)" "\n.IP\n\\1" text "${text}")
  string(REGEX REPLACE "\n  (\\\\-[^ \n]+( [^ \n]+)?|[a-z]+) +" "\n.TP\n.B \\1\n" text "${text}")
  string(REGEX REPLACE "\n\n+" "\n.PP\n" text "${text}")
  set(${variable} "${text}" PARENT_SCOPE)
endfunction()

function(assay_install_man_page tool summary body)
  string(REPLACE "-" "\\-" name ${tool})
  string(TOUPPER ${name} title)
  string(TIMESTAMP date "%Y-%m-%d" UTC)
  # Several installations may be made from one build at once.
  string(RANDOM unique)
  set(scratch ${TOOLS_DIR}/../man-${unique})
  set(page ${scratch}/${tool}.1)
  file(WRITE ${page} ".TH ${title} 1 ${date} \"Assay ${VERSION}\"\n.ad l\n.nh\n"
                     ".SH NAME\n${name} \\- ${summary}\n${body}"
                     ".PP\nThe manual is in the folder share/doc/assay of the installation.\n")
  execute_process(COMMAND gzip -9nf ${page} COMMAND_ERROR_IS_FATAL ANY)
  cmake_path(ABSOLUTE_PATH MAN_DIR BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
  file(INSTALL ${page}.gz DESTINATION ${MAN_DIR}/man1)
  file(REMOVE_RECURSE ${scratch})
endfunction()

assay_read_help(overview ${TOOLS_DIR}/assay --help)
string(REGEX MATCHALL "\n  [a-z]+ " commands "${overview}")
list(TRANSFORM commands STRIP)
list(REMOVE_ITEM commands assay)
assay_format_help(overview)
string(REGEX REPLACE "Usage: [^\n]*\n.PP\n" "" overview "${overview}")
set(body ".SH SYNOPSIS\n.B assay\n.I COMMAND\n[OPTIONS]\n.SH DESCRIPTION\n${overview}.SH COMMANDS\n")
foreach(command IN LISTS commands)
  assay_read_help(help ${TOOLS_DIR}/assay ${command} --help)
  assay_format_help(help)
  string(REPLACE "Usage: " ".SS assay ${command}\n" help "${help}")
  string(APPEND body "${help}")
endforeach()
assay_install_man_page(assay "find the smallest program that an MLIR pipeline gets wrong"
                       "${body}.SH SEE ALSO\n.BR assay\\-opt (1)\n")

# Of the thousands of lines that it shares with mlir-opt, only our passes and their options.
assay_read_help(help ${TOOLS_DIR}/assay-opt --help)
string(REPLACE ";" "\\[char59]" help "${help}")
string(REGEX MATCHALL "\n      \\\\-\\\\-assay[^\n]*(\n        [^\n]*)*" passes "${help}")
string(REPLACE ";" "" passes "${passes}")
string(REGEX REPLACE "\n        +([^ \n]+) +\\\\- +([^\n]*)" "\n.RS\n.TP\n.B \\1\n\\2\n.RE"
       passes "${passes}")
string(REGEX REPLACE "\n      ([^ \n]+) +\\\\- +" "\n.TP\n.B \\1\n" passes "${passes}")
assay_install_man_page(assay-opt "mlir\\-opt with the transforms of Assay"
  ".SH SYNOPSIS\n.B assay\\-opt\n[OPTIONS] [FILE]\n.SH DESCRIPTION
It has the passes and options of mlir\\-opt, which\n.B assay\\-opt \\-\\-help\nlists, and these.
.SH PASSES${passes}\n.SH SEE ALSO\n.BR assay (1)\n")
