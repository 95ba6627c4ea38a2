// Package pressmark connects to a Pressmark server. The generated clients are in pressmark/v1.
package pressmark

import (
	"context"
	"crypto/rand"
	_ "embed"
	"math"
	"regexp"
	"strings"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	pb "pressmark/v1"
)

// DefaultTimeout is the deadline of a unary call whose context has none, retries included.
const DefaultTimeout = time.Minute

// gRPC retries only a request that it could keep, by default 256 KB. The server takes one of 16 MB.
const retryBytesPerCall = 17 << 20

//go:embed service-config.json
var serviceConfig string

var loopback = regexp.MustCompile(`^(localhost|127\.0\.0\.1|\[::1\]):\d+$`)

// gRPC's own pause between connection attempts grows to two minutes, and calls fail until it ends.
var reconnect = grpc.ConnectParams{
	Backoff:           backoff.Config{BaseDelay: 100 * time.Millisecond, Multiplier: 1.6, Jitter: 0.2, MaxDelay: time.Second},
	MinConnectTimeout: 20 * time.Second,
}

// Token returns the caller's JWT. It is asked before every attempt, so it should cache.
type Token func(context.Context) (string, error)

// GetRequestMetadata implements credentials.PerRPCCredentials.
func (token Token) GetRequestMetadata(ctx context.Context, _ ...string) (map[string]string, error) {
	jwt, err := token(ctx)
	return map[string]string{"authorization": "Bearer " + strings.TrimSpace(jwt)}, err
}

// RequireTransportSecurity implements credentials.PerRPCCredentials. Connect decides about TLS.
func (Token) RequireTransportSecurity() bool { return false }

// Connect returns a connection that sends the token, retries and balances. Goroutines can share it.
// Beyond loopback it speaks TLS and trusts the public authorities, unless options give other transport credentials.
func Connect(target string, token Token, options ...grpc.DialOption) (*grpc.ClientConn, error) {
	transport := credentials.NewTLS(nil)
	if loopback.MatchString(target) {
		transport = insecure.NewCredentials()
	}
	return grpc.NewClient(target, append([]grpc.DialOption{
		grpc.WithTransportCredentials(transport),
		grpc.WithPerRPCCredentials(token),
		grpc.WithDefaultServiceConfig(serviceConfig),
		grpc.WithDisableServiceConfig(), // That is, any other from DNS.
		grpc.WithConnectParams(reconnect),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(math.MaxInt32), grpc.MaxRetryRPCBufferSize(retryBytesPerCall)),
		grpc.WithChainUnaryInterceptor(prepare),
	}, options...)...)
}

// Wait returns the job once it is at rest, which includes failed, held and scheduled.
func Wait(ctx context.Context, conn grpc.ClientConnInterface, job *pb.Job) (*pb.Job, error) {
	// It polls, because gRPC retries GetJob but not a WatchJob that has begun.
	jobs := pb.NewJobServiceClient(conn)
	for pause := 50 * time.Millisecond; isWorking(job.GetState()); pause = min(2*pause, time.Second) {
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(pause):
		}
		latest, err := jobs.GetJob(ctx, &pb.GetJobRequest{JobId: job.Id})
		if err != nil {
			return nil, err
		}
		latest.Outcome = job.Outcome // Only the first answer has it.
		job = latest
	}
	return job, nil
}

func isWorking(state pb.JobState) bool {
	return state == pb.JobState_JOB_STATE_RECEIVED || state == pb.JobState_JOB_STATE_PARSING ||
		state == pb.JobState_JOB_STATE_INDEXING
}

// prepare runs once for a unary call, before all of its attempts.
func prepare(
	ctx context.Context, method string, request, reply any,
	conn *grpc.ClientConn, invoke grpc.UnaryInvoker, options ...grpc.CallOption,
) error {
	if _, limited := ctx.Deadline(); !limited {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, DefaultTimeout)
		defer cancel()
	}
	// A copy, so that a request that the caller changes and sends again does not pass for a retry.
	sent := proto.Clone(request.(proto.Message))
	fillRequestIDs(sent.ProtoReflect())
	return invoke(ctx, method, sent, reply, conn, options...)
}

// fillRequestIDs makes a write, or each write in a batch, count once however often it is retried.
func fillRequestIDs(request protoreflect.Message) {
	fields := request.Descriptor().Fields()
	if id := fields.ByName("request_id"); id != nil && !request.Has(id) {
		request.Set(id, protoreflect.ValueOfString(rand.Text()))
	}
	if batch := fields.ByName("requests"); batch != nil {
		items := request.Get(batch).List()
		for i := range items.Len() {
			fillRequestIDs(items.Get(i).Message())
		}
	}
}
