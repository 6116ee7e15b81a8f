package corrected

import (
	"context"
	"database/sql"
	"errors"

	"github.com/PaddleHQ/paddle-go-sdk/v4"
)

var ErrSubmitted = errors.New("add-on was already submitted to Paddle")

func ChargeAddon(ctx context.Context, db *sql.DB, sdk *paddle.SDK, a Addon) error {
	claim, err := db.ExecContext(ctx, `UPDATE addons SET state = 'submitted'
		WHERE id = ? AND state = 'ordered'`, a.ID)
	if err != nil {
		return err
	}
	if n, err := claim.RowsAffected(); err != nil {
		return err
	} else if n == 0 {
		return ErrSubmitted
	}
	if _, err := sdk.CreateSubscriptionCharge(ctx, a.chargeRequest()); err != nil {
		return err // Paddle may have charged, so the claim stays.
	}
	_, err = db.ExecContext(ctx,
		`UPDATE addons SET state = 'charged' WHERE id = ?`, a.ID)
	return err
}
