find_file(ASSAY_CHART_JS chart.min.js PATHS /usr/share/javascript/chart.js
          DOC "Chart.js 3, from Debian's libjs-chart.js" REQUIRED)

# Each file of the page becomes NAME.inc, a string literal.
set(embedded)
foreach(file page/index.html page/style.css page/parts.js page/dashboard.js ${ASSAY_CHART_JS})
  cmake_path(ABSOLUTE_PATH file)
  cmake_path(GET file FILENAME name)
  add_custom_command(OUTPUT ${name}.inc
    COMMAND ${CMAKE_COMMAND} -DINPUT=${file} -DOUTPUT=${name}.inc
            -P ${CMAKE_CURRENT_SOURCE_DIR}/Embed.cmake
    DEPENDS ${file} Embed.cmake
    VERBATIM)
  list(APPEND embedded ${CMAKE_CURRENT_BINARY_DIR}/${name}.inc)
endforeach()

assay_add_library(Report
  SOURCES Bench.cpp Campaigns.cpp Compare.cpp Curves.cpp Dashboard.cpp Gate.cpp
          History.cpp LatestRun.cpp Measure.cpp Record.cpp Replicate.cpp Statistics.cpp ${embedded}
  HEADERS Commands.h
  LINK AssaySupport)
