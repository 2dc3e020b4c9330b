# The CUDA plugin, against a stand-in for the driver: choice of device, graphs and failures.
source "$HERE/common.bash"
[[ ! -e /dev/kfd ]] || skip "needs a machine without an AMD GPU"
build_mock_driver
build_plain "$HERE/stream.unit.c" stream
export LD_LIBRARY_PATH=$PWD/mock MOCK_GPUS=2 TEGU_DEVICE=auto

tegu devices >list
expect_text list '* cuda:0  First mock, sm_86, 1.0 GiB'
expect_text list '  cuda:1  Other mock'

TEGU_DEVICE=cuda:1 TEGU_STATS=stats ./stream
expect_equal "$(statistic stats description)" "cuda:1 (Other mock)"
(($(statistic stats replays) > 880)) || fail "batches were not replayed"
(($(statistic stats graphs) <= 12)) || fail "too many graphs were made"
TEGU_GRAPHS=0 TEGU_STATS=stats ./stream
expect_equal "$(statistic stats replays)" 0

# As on AMD, where no node may change. Of the graphs, 150 are for a kernel without kept arguments.
export MOCK_FAILS=cuGraphExecKernelNodeSetParams
expect_failure "cannot change the arguments of step" ./stream
TEGU_GRAPHS=fixed TEGU_STATS=stats ./stream
(($(statistic stats replays) > 580)) || fail "batches were not replayed as fixed graphs"
(($(statistic stats graphs) <= 154)) || fail "too many fixed graphs were made"
unset MOCK_FAILS

# A card that is newer than the toolkit.
MOCK_MAJOR=99 ./stream

TEGU_DEVICE=cuda:2 expect_failure "there is no device cuda:2: the last one is cuda:1" ./stream
MOCK_FAILS=cuInit expect_failure "this machine has a GPU, but the NVIDIA driver does not start" ./stream
MOCK_FAILS=cuDevicePrimaryCtxRetain expect_failure "cannot start on cuda:0 (First mock)" ./stream
MOCK_FAILS=cuMemcpyAsync expect_failure "cannot upload a on cuda:0" ./stream
MOCK_FAILS=cuStreamQuery expect_failure "an illegal memory access" ./stream
expect_text failure "the last kernel was step"

MOCK_GPUS=0 ./stream 2>log
expect_text log "no GPU was found, so kernels run on the host"
MOCK_GPUS=0 TEGU_DEVICE=cuda expect_failure "no NVIDIA GPU is visible" ./stream
