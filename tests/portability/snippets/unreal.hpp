// Stand-ins for what the manual's C++ uses of Unreal 5, whose vectors hold doubles, and for an actor's
// members.
#include <string>
#include <vector>

#include "maxxum_150.h"

using int32 = int;

struct FVector {
    FVector(double x, double y, double z);
    double X, Y, Z;
};
struct FQuat {
    FQuat(double x, double y, double z, double w);
    double X, Y, Z, W;
};
struct FTransform {
    FTransform(const FQuat &rotation, const FVector &translation, const FVector &scale);
    FQuat GetRotation() const;
    FVector GetTranslation() const;
    FVector GetScale3D() const;
};
template <typename Item> struct TArray {
    int32 Num() const;
    Item &operator[](int32 index);
    const Item &operator[](int32 index) const;
};
struct FString {
    const wchar_t *operator*() const;
};
struct FName {
    FString ToString() const;
};
struct FReferenceSkeleton {
    int32 GetNum() const;
    int32 GetParentIndex(int32 bone) const;
    FName GetBoneName(int32 bone) const;
    const TArray<FTransform> &GetRefBonePose() const;
};
struct USkinnedAsset {
    const FReferenceSkeleton &GetRefSkeleton() const;
};
struct UPoseableMeshComponent {
    USkinnedAsset *GetSkinnedAsset() const;
    void MarkRefreshTransformDirty();
    TArray<FTransform> BoneSpaceTransforms;
};
const char *TCHAR_TO_UTF8(const wchar_t *text);
void verify(bool condition);

extern UPoseableMeshComponent *Mesh;
extern std::vector<std::string> Names;
extern std::vector<rig_joint> Joints;
extern std::vector<rig_link_entry> Entries;
extern std::vector<rig_transform> Locals;
extern rig_link Link;
extern rig_instance Tractor;
