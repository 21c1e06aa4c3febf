configure_file(Config.h.in Config.h @ONLY)
