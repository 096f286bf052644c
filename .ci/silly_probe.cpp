// Loads a texture as CEGUI's SILLY codec does, and writes its RGBA pixels. Exits with 1 if it is refused.
#include <SILLY.h>

#include <cstdio>
#include <fstream>
#include <iterator>
#include <vector>

int main(int, char** arguments) {
    std::ifstream file(arguments[1], std::ios::binary);
    std::vector<SILLY::byte> bytes((std::istreambuf_iterator<char>(file)), std::istreambuf_iterator<char>());
    SILLY::SILLYInit();
    SILLY::MemoryDataSource source(bytes.data(), bytes.size());
    SILLY::Image image(source);
    if (!image.loadImageHeader()) return 1;
    const bool has_alpha = image.getSourcePixelFormat() != SILLY::PF_RGB;
    if (!image.loadImageData(has_alpha ? SILLY::PF_RGBA : SILLY::PF_RGB, SILLY::PO_TOP_LEFT)) return 1;
    const SILLY::byte* pixel = image.getPixelsDataPtr();
    for (size_t left = image.getWidth() * image.getHeight(); left > 0; --left) {
        std::fwrite(pixel, 1, 3, stdout);
        std::putchar(has_alpha ? pixel[3] : 255);
        pixel += has_alpha ? 4 : 3;
    }
}
