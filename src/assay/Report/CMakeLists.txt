find_file(ASSAY_CHART_JS chart.min.js PATHS /usr/share/javascript/chart.js
          DOC "Chart.js 3, from Debian's libjs-chart.js" REQUIRED)

assay_embed(index.html page/index.html)
assay_embed(style.css page/style.css)
assay_embed(chart.min.js ${ASSAY_CHART_JS})
# Each script builds on those before it.
assay_embed(scripts page/text.js page/address.js page/elements.js page/charts.js page/benchmarks.js
            page/comparison.js page/campaigns.js page/findings.js page/status.js page/dashboard.js)

assay_add_library(Report
  SOURCES Accept.cpp Bench.cpp Campaigns.cpp Compare.cpp Curves.cpp Dashboard.cpp Gate.cpp Git.cpp
          History.cpp Judge.cpp LatestRun.cpp Measure.cpp Metric.cpp PageBenchmarks.cpp
          PageCampaigns.cpp PageCauses.cpp Peers.cpp Record.cpp Replicate.cpp Run.cpp
          Statistics.cpp Stored.cpp Timeline.cpp Wording.cpp ${embedded}
  HEADERS Commands.h
  LINK AssaySupport)
