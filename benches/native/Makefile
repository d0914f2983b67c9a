# Links the peers and the real archive into the shared object that the benchmark loads.
# The benchmark runs this from the project's root, after plain `make`, and sets OUT.
HERE := benches/native
OBJECTS := $(patsubst $(HERE)/%.cpp,$(OUT)/%.o,$(wildcard $(HERE)/*.cpp))

# Debian ships OpenCV's pkg-config file only with all of OpenCV.
OPENCV_CFLAGS ?= -isystem /usr/include/opencv4
CXXFLAGS := -std=c++17 -O3 -march=native -fPIC -fno-semantic-interposition -Wall -Wextra -Werror -Iinclude \
	$(OPENCV_CFLAGS) $(shell pkg-config --cflags lept libtcod gmp)
LDLIBS := -lopencv_imgproc -lopencv_core $(shell pkg-config --libs lept libtcod gmp)

# -Bsymbolic binds gp_* to the archive, and not to the copy inside the benchmark.
$(OUT)/contenders.so: $(OBJECTS) build/libgridpath.a
	$(CXX) -shared -Wl,-Bsymbolic -o $@ $^ $(LDLIBS)

$(OUT)/%.o: $(HERE)/%.cpp $(wildcard $(HERE)/*.hpp) $(HERE)/Makefile include/gridpath.h
	mkdir -p $(OUT)
	$(CXX) $(CXXFLAGS) -c -o $@ $<
