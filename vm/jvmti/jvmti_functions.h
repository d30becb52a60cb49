/* jvmti_functions.h: lists JVMTI's functions once. Each is defined as jvmti_NAME in the file of its topic, with the
 * type of its slot in the table. */
#pragma once

#include <jvmti.h>

// clang-format off
#define JVMTI_FUNCTIONS(X)                                                                                           \
    X(Allocate) X(Deallocate) X(DisposeEnvironment) X(GetPhase) X(GetVersionNumber) X(GetErrorName)                  \
    X(GetEnvironmentLocalStorage) X(SetEnvironmentLocalStorage) X(GetJLocationFormat) X(SetVerboseFlag)              \
    X(GetPotentialCapabilities) X(AddCapabilities) X(RelinquishCapabilities) X(GetCapabilities)                      \
    X(SetEventCallbacks) X(SetEventNotificationMode) X(GenerateEvents)                                               \
    X(GetExtensionFunctions) X(GetExtensionEvents) X(SetExtensionEventCallback)                                      \
    X(GetSystemProperties) X(GetSystemProperty) X(SetSystemProperty) X(AddToBootstrapClassLoaderSearch)              \
    X(AddToSystemClassLoaderSearch) X(GetJNIFunctionTable) X(SetJNIFunctionTable)                                    \
    X(GetTime) X(GetTimerInfo) X(GetAvailableProcessors) X(GetCurrentThreadCpuTime) X(GetThreadCpuTime)              \
    X(GetCurrentThreadCpuTimerInfo) X(GetThreadCpuTimerInfo)                                                         \
    X(GetLoadedClasses) X(GetClassLoaderClasses) X(GetClassSignature) X(GetClassStatus) X(GetSourceFileName)         \
    X(GetClassModifiers) X(GetClassMethods) X(GetClassFields) X(GetImplementedInterfaces) X(GetClassVersionNumbers)  \
    X(GetConstantPool) X(IsInterface) X(IsArrayClass) X(IsModifiableClass) X(GetClassLoader)                         \
    X(GetSourceDebugExtension) X(RedefineClasses) X(RetransformClasses)                                              \
    X(GetFieldName) X(GetFieldDeclaringClass) X(GetFieldModifiers) X(IsFieldSynthetic)                               \
    X(GetMethodName) X(GetMethodDeclaringClass) X(GetMethodModifiers) X(GetMaxLocals) X(GetArgumentsSize)            \
    X(GetLineNumberTable) X(GetMethodLocation) X(GetLocalVariableTable) X(GetBytecodes) X(IsMethodNative)            \
    X(IsMethodSynthetic) X(IsMethodObsolete)                                                                         \
    X(GetAllModules) X(GetNamedModule) X(AddModuleReads) X(AddModuleExports) X(AddModuleOpens) X(AddModuleUses)      \
    X(AddModuleProvides) X(IsModifiableModule)                                                                       \
    X(GetAllThreads) X(GetCurrentThread) X(GetThreadInfo) X(GetThreadState) X(RunAgentThread)                        \
    X(GetThreadLocalStorage) X(SetThreadLocalStorage) X(InterruptThread) X(StopThread)                               \
    X(SuspendThread) X(SuspendThreadList) X(ResumeThread) X(ResumeThreadList)                                        \
    X(GetTopThreadGroups) X(GetThreadGroupInfo) X(GetThreadGroupChildren)                                            \
    X(GetOwnedMonitorInfo) X(GetOwnedMonitorStackDepthInfo) X(GetCurrentContendedMonitor) X(GetObjectMonitorUsage)   \
    X(CreateRawMonitor) X(DestroyRawMonitor) X(RawMonitorEnter) X(RawMonitorExit) X(RawMonitorWait)                  \
    X(RawMonitorNotify) X(RawMonitorNotifyAll)                                                                       \
    X(GetStackTrace) X(GetAllStackTraces) X(GetThreadListStackTraces) X(GetFrameCount) X(GetFrameLocation)           \
    X(GetLocalInstance) X(GetLocalObject) X(GetLocalInt) X(GetLocalLong) X(GetLocalFloat) X(GetLocalDouble)          \
    X(SetLocalObject) X(SetLocalInt) X(SetLocalLong) X(SetLocalFloat) X(SetLocalDouble)                              \
    X(NotifyFramePop) X(SetBreakpoint) X(ClearBreakpoint) X(SetFieldAccessWatch) X(ClearFieldAccessWatch)            \
    X(SetFieldModificationWatch) X(ClearFieldModificationWatch)                                                      \
    X(GetObjectSize) X(GetObjectHashCode) X(ForceGarbageCollection) X(GetTag) X(SetTag) X(GetObjectsWithTags)        \
    X(FollowReferences) X(IterateThroughHeap) X(IterateOverHeap) X(IterateOverInstancesOfClass)                      \
    X(IterateOverReachableObjects) X(IterateOverObjectsReachableFromObject)

/* These need a capability that is never granted. */
#define JVMTI_REFUSED_FUNCTIONS(X)                                                                                   \
    X(PopFrame) X(ForceEarlyReturnObject) X(ForceEarlyReturnInt) X(ForceEarlyReturnLong) X(ForceEarlyReturnFloat)    \
    X(ForceEarlyReturnDouble) X(ForceEarlyReturnVoid)                                                                \
    X(SetNativeMethodPrefix) X(SetNativeMethodPrefixes) X(SetHeapSamplingInterval)
// clang-format on

#define AS_DECLARATION(name) __typeof__(*((jvmtiEnv)0)->name) jvmti_##name;
JVMTI_FUNCTIONS(AS_DECLARATION)
#undef AS_DECLARATION
