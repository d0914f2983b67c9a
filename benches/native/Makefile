# Links the shared objects that the benchmark loads: the peers, the real archive, and any BASELINE archive.
# The benchmark runs this from the project's root, after plain `make`, and sets OUT.
HERE := benches/native
OBJECTS := $(patsubst $(HERE)/%.cpp,$(OUT)/%.o,$(wildcard $(HERE)/*.cpp))

# Debian ships OpenCV's pkg-config file only with all of OpenCV.
OPENCV_CFLAGS ?= -isystem /usr/include/opencv4
CXXFLAGS := -std=c++17 -O3 -march=native -fPIC -fno-semantic-interposition -Wall -Wextra -Werror -Iinclude \
	$(OPENCV_CFLAGS) $(shell pkg-config --cflags lept libtcod gmp)
LDLIBS := -lopencv_imgproc -lopencv_core $(shell pkg-config --libs lept libtcod gmp)

.PHONY: all always
all: $(OUT)/peers.so $(OUT)/archive.so $(if $(BASELINE),$(OUT)/baseline.so)

$(OUT)/peers.so: $(filter-out %/archive.o,$(OBJECTS))
	$(CXX) -shared -o $@ $^ $(LDLIBS)

# -Bsymbolic binds gp_* to the archive, and not to the copy inside the benchmark.
$(OUT)/archive.so: $(OUT)/archive.o $(OUT)/contender.o build/libgridpath.a
	$(CXX) -shared -Wl,-Bsymbolic -o $@ $^

# Dates cannot tell that BASELINE names another file than last time.
$(OUT)/baseline.so: $(OUT)/archive.o $(OUT)/contender.o always
	$(CXX) -shared -Wl,-Bsymbolic -o $@ $(filter %.o,$^) "$(BASELINE)"

$(OUT)/%.o: $(HERE)/%.cpp $(wildcard $(HERE)/*.hpp) $(HERE)/Makefile include/gridpath.h
	mkdir -p $(OUT)
	$(CXX) $(CXXFLAGS) -c -o $@ $<
