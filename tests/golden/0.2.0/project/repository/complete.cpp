extern "C" int get_value() { return 1; }
