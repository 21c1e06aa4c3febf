# cmake -DINPUTS=files -DOUTPUT=file -P Embed.cmake writes one C++ string literal.
set(escaped)
foreach(input IN LISTS INPUTS)
  file(READ ${input} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
  string(APPEND escaped "${bytes}")
endforeach()
file(WRITE ${OUTPUT} "\"${escaped}\"\n")
