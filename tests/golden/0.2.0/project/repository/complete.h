extern "C" int get_value();
