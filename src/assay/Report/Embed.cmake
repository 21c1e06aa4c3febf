# cmake -DINPUT=file -DOUTPUT=file -P Embed.cmake writes a C++ string literal.
file(READ ${INPUT} hex HEX)
string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
file(WRITE ${OUTPUT} "\"${escaped}\"\n")
