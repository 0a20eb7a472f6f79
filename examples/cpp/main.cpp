// The C API from C++: a Polaris in a chosen finish, with its bed tipped.
#include <cstdio>
#include <stdexcept>
#include <string>
#include <vector>

#include "polaris.h"

class Machine {
  public:
    Machine(const rig_def &rig, const std::string &variant) : storage(rig_instance_size(&rig)) {
        if (!rig_instance_init(&instance, &rig, variant.c_str(), storage.data(), storage.size()))
            throw std::invalid_argument("no variant " + variant);
    }

    // The instance points into the storage, so a copy would share its pose.
    Machine(const Machine &) = delete;
    Machine &operator=(const Machine &) = delete;

    void set(const std::string &control, rig_real value) {
        if (!rig_instance_set_named(&instance, control.c_str(), value))
            throw std::invalid_argument("cannot set " + control);
    }

    rig_rigid socket(int index) {
        rig_rigid frame;
        rig_instance_update(&instance);
        if (!rig_instance_socket(&instance, index, RIG_SPACE_WORLD, &frame))
            throw std::out_of_range("no such socket");
        return frame;
    }

    std::string material(const std::string &slot) const {
        const char *name = rig_variant_material(instance.rig, instance.variant, slot.c_str());
        return name ? name : "";
    }

  private:
    std::vector<rig_real> storage;
    rig_instance instance{};
};

int main() try {
    Machine polaris(polaris_rig, "forest_green");
    std::printf("The body has the material \"%s\"\n", polaris.material("Paint_graphite").c_str());
    for (const int tilt : {0, 45}) {
        polaris.set("bed_tilt_deg", static_cast<rig_real>(tilt));
        std::printf("At %d degrees the cargo is %.3f m up\n", tilt,
                    static_cast<double>(polaris.socket(POLARIS_SOCKET_CARGO).t.z));
    }
} catch (const std::exception &error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
