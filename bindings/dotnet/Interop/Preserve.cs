[assembly: Berm.Preserve]

namespace Berm;

/// <summary>
/// Unity's linker keeps all that has an attribute of this name. It would otherwise strip the handles'
/// constructors, which only the marshaller calls.
/// </summary>
[AttributeUsage(AttributeTargets.Assembly)]
internal sealed class PreserveAttribute : Attribute;
